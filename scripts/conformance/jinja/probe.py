"""An action plugin that renders many templates in one run, with the call that the template module makes."""
import json

from ansible.plugins.action import ActionBase
from ansible.template import AnsibleEnvironment


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        args = self._task.args
        with open(args["questions"], encoding="utf-8") as file:
            batches = json.load(file)
        answers = []
        for batch in batches:
            variables = dict(self._loader.load(batch["variables"]), ansible_search_path=[args["files"]])
            answers.append([self.render(template, variables, args["files"]) for template in batch["templates"]])
        with open(args["answers"], "w", encoding="utf-8") as file:
            json.dump(answers, file)
        return {}

    def render(self, template, variables, folder):
        self._templar.available_variables = variables  # Lookups go through the task's own templar.
        templar = self._templar.copy_with_new_env(
            environment_class=AnsibleEnvironment, searchpath=[folder], available_variables=variables
        )
        try:
            return templar.do_template(template, escape_backslashes=False, overrides={"trim_blocks": True})
        except Exception:
            return None
