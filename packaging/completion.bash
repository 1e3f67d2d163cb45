# Bash completion for gridbench.
#
# Commands and options come from --help, and names from `list`, so a program with solvers of its own completes them
# too after `complete -F _gridbench PROGRAM`.

_gridbench_commands() {
  "$1" --help 2>/dev/null | awk '/^[^ ]/ { inside = tolower($0) ~ /^subcommands/ } inside && /^  [a-z]/ { print $1 }'
}

# _gridbench_placeholder FLAG <HELP: what stands for the flag's value there, such as FILE. Nothing if it takes none.
_gridbench_placeholder() {
  sed -nE 's/^ +(-[a-z])?,? *(--[a-z0-9-]+) ([A-Z][^ ]*).*/\3 \2 \1/p' |
    awk -v flag="$1" '$2 == flag || $3 == flag { print $1; exit }'
}

# _gridbench_listed PROGRAM HEADING [PROBLEM]: the names in one section of `list`, that are for the problem.
_gridbench_listed() {
  "$1" list 2>/dev/null | awk -v heading="$2" -v problem="${3-}" '
    /^[^ ]/ { section = $0 }
    section == heading && /^  [^ (]/ { name = $1; $1 = ""; if ($0 ~ problem) print name }' | sort -u
}

# _gridbench_problem PROGRAM: the problem that the line names before the cursor, if any. One from a file is
# `.`, which matches every solver and family.
_gridbench_problem() {
  local word known
  known=$'\n'$(_gridbench_listed "$1" Problems)$'\n'
  for word in "${COMP_WORDS[@]:2:COMP_CWORD > 2 ? COMP_CWORD - 2 : 0}"; do
    [[ $known == *$'\n'"$word"$'\n'* ]] && echo "$word" && return
  done
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *'.toml '* ]] && echo .
}

_gridbench() {
  local program=${COMP_WORDS[0]/#\~\//$HOME/} command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]}
  local previous=${COMP_WORDS[COMP_CWORD - 1]} problem help placeholder words='' head='' files='' word
  local names_a_path='FILE|DIR|COMMAND|[.]scen'
  problem=$(_gridbench_problem "$program")
  # Bash splits --option=value into three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    words="$(_gridbench_commands "$program") help --help --version"
  elif [[ $command == help ]]; then
    words=$(_gridbench_commands "$program")
  else
    help=$("$program" "$command" --help 2>/dev/null)
    placeholder=$(_gridbench_placeholder "$previous" <<<"$help")
    # In `check`, --inexact takes no name.
    [[ $previous == --inexact ]] && previous+=:$placeholder
    case $previous in
      --problem) words=$(_gridbench_listed "$program" Problems) files=problems ;;
      --solver | --solvers | --baseline | --against | --inexact:NAME)
        [[ $current == *,* ]] && head=${current%,*},
        words=$(_gridbench_listed "$program" Solvers "$problem")
        ;;
      --family) words=$(_gridbench_listed "$program" Families "$problem") ;;
      --vector-target) words=$("$program" list 2>/dev/null | sed -n '/^Vector targets/{n;s/;.*//;s/,//g;p}') ;;
      --metric)
        words='time suboptimality expanded'
        [[ $command == report ]] && words+=' speedup solved memory'
        ;;
      --rows | --columns) words='solver family size density bucket' ;;
      --format) words='text csv markdown latex github-action-benchmark bencher' ;;
      --counters)
        [[ $current == *,* ]] && head=${current%,*},
        words='instructions cycles branches branch-misses cache-references cache-misses L1-dcache-load-misses
          dTLB-load-misses page-faults minor-faults major-faults task-clock context-switches'
        ;;
      --compile | --run-with)
        compopt -o nospace 2>/dev/null
        words='c= cpp= go= java= javascript= python= rust='
        ;;
      --ends) words='corners random' ;;
      --maximize) words='length expanded time' ;;
      *)
        if [[ $current == -* ]]; then
          words=$(grep -oE '^ +(-[a-z], *)?--[a-z0-9-]+' <<<"$help" | grep -oE -- '--[a-z0-9-]+')
        elif [[ $placeholder == DIR ]]; then
          files=folders
        elif [[ -n $placeholder ]]; then
          [[ $placeholder =~ $names_a_path ]] && files=all
        elif [[ -z $problem && $help == *'[OPTIONS] problem'* ]]; then
          words=$(_gridbench_listed "$program" Problems) files=problems
        else
          files=all
          [[ $command =~ ^(run|ab)$ ]] && words=$(_gridbench_listed "$program" Suites)
        fi
        ;;
    esac
  fi

  COMPREPLY=()
  while read -r word; do
    [[ -n $word && $head$word == "$current"* ]] && COMPREPLY+=("$head$word")
  done < <(tr ' ' '\n' <<<"$words")
  if [[ -n $files ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(
      case $files in
        all) compgen -f -- "$current" ;;
        folders) compgen -d -- "$current" ;;
        # With nothing typed, folders would bury the problems' names.
        problems) compgen ${current:+-o plusdirs} -f -X '!*.toml' -- "$current" ;;
      esac
    )
  fi
}

complete -F _gridbench gridbench
