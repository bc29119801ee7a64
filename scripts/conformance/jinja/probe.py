"""An action plugin that renders many templates in one run, with the call that the template module makes."""
import json
import signal

from ansible.plugins.action import ActionBase
from ansible.plugins.loader import filter_loader, test_loader
from ansible.template import AnsibleEnvironment
from jinja2.defaults import DEFAULT_FILTERS, DEFAULT_TESTS

# A template that computes for longer counts as refused, as it is by our step budget.
MAX_SECONDS = 5


class Runaway(BaseException):
    pass


def interrupt(*_):
    raise Runaway


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        args = self._task.args
        with open(args["questions"], encoding="utf-8") as file:
            batches = json.load(file)
        answers = []
        signal.signal(signal.SIGVTALRM, interrupt)
        for batch in batches:
            variables = dict(self._loader.load(batch["variables"]), ansible_search_path=[args["files"]])
            answers.append([self.render(template, variables, args["files"]) for template in batch["templates"]])
        with open(args["answers"], "w", encoding="utf-8") as file:
            json.dump({"answers": answers, "registry": self.registry()}, file)
        return {}

    def registry(self):
        def names(loader, defaults):
            return sorted({plugin.ansible_name.split(".")[-1] for plugin in loader.all()} | set(defaults))

        return {
            "filter": names(filter_loader, DEFAULT_FILTERS),
            "test": names(test_loader, DEFAULT_TESTS),
            "global": sorted(self._templar.environment.globals),
        }

    def render(self, template, variables, folder):
        self._templar.available_variables = variables  # Lookups go through the task's own templar.
        templar = self._templar.copy_with_new_env(
            environment_class=AnsibleEnvironment, searchpath=[folder], available_variables=variables
        )
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)
            return templar.do_template(template, escape_backslashes=False, overrides={"trim_blocks": True})
        except (Exception, Runaway):
            return None
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
