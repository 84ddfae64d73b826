# Bash completion for transit and git transit.
# shellcheck shell=bash

_transit() {
  local line=${COMP_LINE:0:COMP_POINT} words answers answer word
  # Without -r, read joins words across a backslash as the shell would. Bash's own list would also split at '='.
  # shellcheck disable=SC2162
  IFS=$' \t' read -a words <<<"${line#*transit[[:blank:]]}"
  [[ $line == *[^\\][[:blank:]] ]] && words+=("")
  words=("${words[@]/#\~\//$HOME/}")
  words=("${words[@]//[\"\']/}")
  local IFS=$'\n'
  read -r -d '' -a answers < <(transit complete -- "${words[@]}" 2>/dev/null)
  COMPREPLY=()
  if [[ ${answers[0]-} == :files ]]; then
    compopt -o default
    return
  fi
  local kept=${words[-1]%"${words[-1]##*[=:]}"}
  for answer in "${answers[@]}"; do
    word=${answer%%$'\t'*}
    # Bash replaces only what follows the last '=' or ':'.
    word=${word:${#kept}}
    # 63 is a second Tab, which only lists; so a task's name can stand beside its number.
    if [[ ${COMP_TYPE-} == 63 && ${#answers[@]} -gt 1 && $answer == *$'\t'* ]]; then
      COMPREPLY+=("$word  ${answer#*$'\t'}")
    else
      printf -v word %q "$word"
      COMPREPLY+=("$word")
    fi
  done
}

# Git's own completion calls this, and leaves it to add the space after a word.
_git_transit() {
  _transit
  compopt +o nospace
}

complete -F _transit transit git-transit
