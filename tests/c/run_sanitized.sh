#!/bin/sh
# Runs a sanitized program. Older sanitizers cannot start where the kernel spreads addresses widely
# (vm.mmap_rnd_bits above 28), so this turns randomisation off. Where that is not allowed, as in many
# containers, it tries again after that one failure, which comes before any test has run.
if setarch "$(uname -m)" -R true 2>/dev/null; then
    exec setarch "$(uname -m)" -R "$@"
fi

for _ in $(seq 300); do
    output=$("$@" 2>&1)
    status=$?
    case $output in
    *"ThreadSanitizer: unexpected memory mapping"*) ;;
    *) break ;;
    esac
done
printf '%s\n' "$output"
exit "$status"
