# Starts one of the client's programs for a hook, an MCP client or the connector's standby.
# `countersign connect` copies it to the configuration folder, below lines that set its variables.
# Usage: launch.sh PROGRAM [ARGUMENT...]
# shellcheck shell=sh disable=SC2154

program=$1
shift
export COUNTERSIGN_CONFIG_FOLDER="$config"
export PATH="${PATH:-$path}"

# Runs a standard tool, but never one that a repository has put on the PATH.
tool() {
  PATH=/usr/bin:/bin:/run/current-system/sw/bin:$path "$@"
}

is_recent() {
  [ -x "$1" ] && "$1" -e 'process.exit(+(process.versions.node.localeCompare("20.19", "en", { numeric: true }) < 0))'
} < /dev/null > /dev/null 2>&1

# An upgrade by Homebrew or nvm removes the folder that Node was in.
find_node() {
  [ -x "$node" ] && return
  for node in "$(command -v node)" "$(PATH=$path command -v node)" "${versions:-/dev/null}"/*/"$within" \
    /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node; do
    is_recent "$node" && return
  done
  return 1
}

# With nothing to run, a hook fails only if its event names a checkout that has this marker.
give_up() {
  if [ "$program" != main.js ]; then
    tool cat "$config"/checkouts/*/"$1" 2> /dev/null | tool grep -qFf /dev/fd/4 4<&0 <&3 || exit 0
  fi
  echo "Countersign cannot find Node or its own files. Install them, then run: countersign connect" >&2
  exit 1
} 3<&0

run() {
  [ -f "$dist/$program" ] || dist=$config/client/dist
  [ -f "$dist/$program" ] && find_node && exec "$node" "$dist/$program" "$@"
  give_up "${marker:-hooked}"
}

# Other agents run a hook in the folder that their session started in.
agent= project=$CLAUDE_PROJECT_DIR
if [ "$2" = --agent ]; then
  agent=$3 project=$PWD
  set -- "$@" --project "$project"
fi

marker=
# Codex drops a prompt whose hook fails. That is wanted only for those that start the work on a plan.
if [ "$agent $5" = "codex prompt" ]; then
  export COUNTERSIGN_AGENT_PID="$PPID"
  event=$(tool cat)
  printf %s "$event" | run "$@" && exit
  case $event in
    *'"prompt":"Implement the plan."'* | *'"prompt":"Read the approved plan at '*) exit 1 ;;
    *'"prompt":"The plan is approved in Countersign, so implement it."'*) exit 1 ;;
    *) exit 0 ;;
  esac
fi
[ "$program" = tool-hook.js ] || run "$@"

# This hook runs on every tool call in every folder, so it starts Node only if the connector does not answer.
marker=$1
for marked in "$config"/checkouts/*/"$marker"; do break; done
[ -e "$marked" ] || exit 0
event=$(tool cat)
# A socket's path may have only about 100 bytes, so it is given from its own folder.
cd "$config" || exit
reply=$(printf '%s\000%s\000%s\000%s' "$project" "$agent" "$COUNTERSIGN_PLANS" "$event" |
  tool curl --disable --silent --fail --max-time 5 --noproxy '*' --header Expect: --unix-socket connector.sock \
    --data-binary @- http://localhost/ 2> /dev/null)
case $? in
  0) printf %s "$reply" ;;
  127) printf %s "$event" | run "$@" ;;
  *) printf %s "$event" | run "$@" --unanswered ;;
esac
