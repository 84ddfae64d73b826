# Fish completion for transit and git transit.

function __transit_complete
    set -l typed (commandline --tokenize --current-process --cut-at-cursor)
    set -l start (string match --quiet '*transit' -- $typed[1]; and echo 2; or echo 3)
    set -l current (commandline --current-token --cut-at-cursor)
    set -l plain (string unescape -- "$current")
    set -l answers (transit complete -- (string replace --regex '^~/' "$HOME/" -- $typed[$start..]) "$plain" 2>/dev/null)
    if test "$answers[1]" = :files
        __fish_complete_path "$current"
    else
        string join \n -- $answers
    end
end

complete --command transit --no-files --keep-order --arguments '(__transit_complete)'
complete --command git-transit --no-files --keep-order --arguments '(__transit_complete)'
# Fish 3.6 does not find a git command's completions by itself.
complete --command git --condition '__fish_seen_subcommand_from transit' --no-files --arguments '(__transit_complete)'
