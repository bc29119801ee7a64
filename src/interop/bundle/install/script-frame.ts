/**
 * The parts of `apply.sh` that are the same in every bundle. They need a POSIX shell, kubectl and `sleep`. The steps of
 * one bundle stand between the two, in a function named `install_addons`, with the list `secret_files`.
 */

export const SCRIPT_HEAD = `#!/bin/sh
# Installs the addons of this folder with kubectl, as helm install would. It may be run again at any time.
# Addonsmith wrote it, and writes it anew with each bundle.
set -euf

usage() {
  echo "Usage: sh apply.sh [--upgrade] [--no-wait] [--timeout=5m] [options of kubectl, such as --context=NAME]"
  echo
  echo "  --upgrade   Run the charts' upgrade hooks in place of their install hooks."
  echo "  --no-wait   Wait for no Job and no workload."
  echo "  --timeout   How long each wait may take, as 90s, 10m or 1h."
}
`;

export const SCRIPT_TAIL = `# The rest is the same in every bundle.

step() { printf '\\n==> %s\\n' "$1"; }

fail() {
  printf 'apply.sh: %s\\n' "$1" >&2
  exit "\${2:-1}"
}

# The shell has no arrays. So each option for kubectl is kept in a numbered variable, and a list of options holds
# references such as "$option_1". What was typed is never evaluated.
keep_option() {
  kept=$((kept + 1))
  eval "option_$kept=\\$1"
  reference='"$option_'$kept'"'
}

kube() {
  case $1 in
    apply | create) eval "kubectl \\"\\$@\\" $options $write_options" ;;
    *) eval "kubectl \\"\\$@\\" $options" ;;
  esac
}

# Runs kubectl again after the errors that pass by themselves: a new webhook may not have its certificate or its
# endpoints yet, and a new CRD may not have a status or be listed yet.
kube_patiently() {
  waited=0
  until { errors=$(kube "$@" 2>&1 >&3); } 3>&1; do
    limit=0
    case $errors in
      *'failed calling webhook'* | *'conversion webhook for'*) if $waits; then limit=$timeout; fi ;;
      *'no matches for kind'* | *'accessor error'*) limit=6 ;;
    esac
    if [ "$waited" = 0 ] || [ "$waited" -ge "$limit" ]; then printf '%s\\n' "$errors" >&2; fi
    if [ "$waited" -ge "$limit" ]; then return 1; fi
    if [ "$waited" = 0 ]; then echo "Trying again, for up to $limit seconds." >&2; fi
    sleep 2
    waited=$((waited + 2))
  done
  if [ -n "$errors" ]; then printf '%s\\n' "$errors" >&2; fi
}

# with_files 'VERB FLAG...' FILE...
with_files() {
  words=$1
  shift
  for path; do
    shift
    set -- "$@" -f "$folder/$path"
  done
  kube_patiently $words "$@"
}

require_secret_files() {
  missing=
  for path in $secret_files; do
    [ -f "$folder/$path" ] || missing="$missing
  $path"
  done
  [ -z "$missing" ] || fail "nothing was applied, because these files are missing:$missing
They hold secrets, so .gitignore keeps them out of git. Copy them from the bundle that was downloaded, or open this
folder in Addonsmith, enter the secrets and download it again."
}

# note_other_version JSON: takes the server's answer to /version, where the minor version may read "34" or "34+".
note_other_version() {
  minor=\${1#*'"minor"'}
  minor=\${minor#*'"'}
  minor=\${minor%%[!0-9]*}
  if [ -n "$minor" ] && [ "$minor" != "$target_minor" ]; then
    echo "Warning: this bundle was made for Kubernetes 1.$target_minor, and the cluster runs 1.$minor." >&2
    echo "If an object is refused, choose 1.$minor in Addonsmith and make the bundle again." >&2
  fi
}

create_namespaces() {
  for name; do
    # Someone who may not read namespaces works in one that exists.
    found=$(kube get namespace "$name" --ignore-not-found -o name) || continue
    [ -n "$found" ] || kube create namespace "$name"
  done
}

# The bundle is the source of truth, so it takes over the fields that Helm or a client-side apply has set.
apply() { with_files 'apply --server-side --force-conflicts' "$@"; }
apply_client_side() { with_files apply "$@"; }
create() { with_files create "$@"; }

apply_crds() {
  apply "$@"
  $dry_run || with_files "wait --for=condition=Established --timeout=\${timeout}s" "$@"
}

wait_for_workloads() {
  $waits || return 0
  for workload; do
    with_files "rollout status --timeout=\${timeout}s" "$workload"
  done
}

# wait_for_hook Job|Pod OBJECT...: whether it succeeds. As for Helm, one that has gone has succeeded.
wait_for_hook() {
  case $1 in
    Job) goal='condition=Complete' status='{.status.conditions[?(@.status=="True")].type}' ;;
    Pod) goal='jsonpath={.status.phase}=Succeeded' status='{.status.phase}' ;;
  esac
  shift
  echo "Waiting for it to finish."
  waited=0
  # kubectl waits for one outcome only, so the other is looked for in between.
  until errors=$(kube wait "--for=$goal" --timeout=3s "$@" 2>&1); do
    state=$(kube get --ignore-not-found -o "jsonpath={.kind} $status" "$@") || return 1
    case $state in
      '' | ' ' | *Complete* | *Succeeded*) return 0 ;;
      *Failed*) return 1 ;;
    esac
    waited=$((waited + 3))
    if [ "$waited" -ge "$timeout" ]; then
      printf '%s\\n' "$errors" >&2
      return 1
    fi
  done
}

delete_hooks() {
  for spent_file; do
    with_files "delete --ignore-not-found --timeout=\${timeout}s" "$spent_file"
  done
}

# hook apply|apply_client_side|create FILE [Job|Pod] [DELETE_POLICY...]
hook() {
  how=$1 file=$2 kind=\${3-}
  shift 2
  policies=$*
  if $dry_run; then
    echo "A dry run leaves out the hook $file."
    return
  fi
  case $kind in
    Job | Pod) ;;
    *)
      kind=
      # A Job of the earlier phase that was not waited for may still need this object.
      case " $in_use " in *" $file "*) return ;; esac
      ;;
  esac
  case $policies in *before-hook-creation*) delete_hooks "$file" ;; esac
  if [ "$how" = create ]; then
    target=$(kube_patiently create -f "$folder/$file" -o "$name_and_namespace")
    echo "\${target% *} created"
    set -- $target
  else
    "$how" "$file"
    set -- -f "$folder/$file"
  fi
  if [ -n "$kind" ] && ! $waits; then
    running=true
  elif [ -n "$kind" ] && ! wait_for_hook "$kind" "$@"; then
    kube logs --all-containers --tail=20 --pod-running-timeout=1s $(kube get "$@" -o "$name_and_namespace") >&2 || true
    case $policies in *hook-failed*) delete_hooks "$file" ;; esac
    delete_hooks $spent
    fail "the hook $file did not succeed."
  fi
  phase_files="$phase_files $file"
  case $policies in *hook-succeeded*) spent="$file $spent" ;; esac
}

# Helm deletes the hook-succeeded hooks once their whole phase has succeeded, the last one first.
end_hooks() {
  if $running; then in_use="$in_use $phase_files"; else delete_hooks $spent; fi
  spent= phase_files= running=false
}

operation=install waits=true dry_run=false duration=5m context=
options= write_options= kept=0
spent= phase_files= in_use= running=false
name_and_namespace='jsonpath={.kind}/{.metadata.name} --namespace={.metadata.namespace}'

while [ $# -gt 0 ]; do
  case $1 in
    --context | --timeout | --field-manager)
      [ $# -gt 1 ] || fail "$1 needs a value." 2
      option=$1=$2
      shift
      ;;
    *) option=$1 ;;
  esac
  shift
  case $option in
    -h | --help) usage; exit ;;
    --upgrade) operation=upgrade ;;
    --no-wait) waits=false ;;
    --timeout=*) duration=\${option#*=} ;;
    --context=*) context=\${option#*=} ;;
    -n* | --namespace | --namespace=*) fail "each object names its namespace. Choose another one in Addonsmith." 2 ;;
    --dry-run=none) ;;
    --dry-run* | --validate* | --field-manager=*)
      case $option in --dry-run*) dry_run=true ;; esac
      keep_option "$option"
      write_options="$write_options $reference"
      ;;
    *)
      keep_option "$option"
      options="$options $reference"
      ;;
  esac
done
if $dry_run; then waits=false; fi

case \${duration%[smh]} in '' | 0* | *[!0-9]*) fail "--timeout takes a time such as 90s, 10m or 1h." 2 ;; esac
case $duration in
  *h) timeout=$((\${duration%h} * 3600)) ;;
  *m) timeout=$((\${duration%m} * 60)) ;;
  *) timeout=\${duration%s} ;;
esac

case $0 in */*) folder=\${0%/*} ;; *) folder=. ;; esac
case $folder in *[,\\"]*) fail "kubectl cannot read a path with a comma or a quote. Run sh apply.sh within the folder." 2 ;; esac
require_secret_files
command -v kubectl >/dev/null || fail "kubectl is not on PATH." 2

# The context is fixed now, so that switching it in another terminal cannot send the rest to another cluster.
[ -n "$context" ] || context=$(kube config current-context 2>/dev/null) || true
if [ -n "$context" ]; then
  printf 'Using the context %s.\\n' "$context"
  options=$options' "--context=$context"'
else
  echo "Using no context, only the options and the environment."
fi
version=$(kube get --raw /version) || fail "nothing was applied, because kubectl cannot reach the cluster with these options."
note_other_version "$version"

install_addons
step Done.
`;
