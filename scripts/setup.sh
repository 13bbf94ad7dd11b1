# What ./play and ./test share: installing what is missing, and configuring the build.
# They set $root, the checkout, and then source this.

build=${STATEC_BUILD_DIR:-$root/build}
case $build in
/*) ;;
*) build=$PWD/$build ;;
esac
venv=$build/venv
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

say() {
    printf '%s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

# has_header HEADER [COMPILER]
has_header() {
    echo "#include <$1>" | ${2:-${CC:-cc}} -E -x c - >/dev/null 2>&1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    output=$("$@" 2>&1) && return
    say "$output"
    return 1
}

# ---- System packages ----

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# sudo asks for a password on the terminal. With no terminal, it fails at once.
can_install() {
    has apt-get && { [ "$(id -u)" = 0 ] || { has sudo && sudo true; }; }
}

apt_get() {
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -y -q -o DPkg::Lock::Timeout=120 "$@" </dev/null
}

install_packages() {
    say "Missing system packages: $*"
    if can_install; then
        say "Installing them with apt-get..."
        apt_get update || true # one broken source need not stop the install
        apt_get install --no-install-recommends "$@" && return
    fi
    say "Cannot install them from here. On Debian or Ubuntu, run this as root and try again:"
    say "    apt-get update && apt-get install $*"
    return 1
}

# Prints the packages of these groups, in packages.txt, that are not installed.
missing_packages() {
    grep -v '^#' "$root/scripts/packages.txt" | while read -r groups package probe; do
        for group in "$@"; do
            case ,$groups, in
            *,"$group",*)
                eval "$probe" </dev/null || printf '%s ' "$package"
                break
                ;;
            esac
        done
    done
}

need_packages() {
    missing=$(missing_packages "$@")
    [ -z "$missing" ] || install_packages $missing
}

# ---- Python packages ----

can_make_venv() {
    [ -x "$venv/bin/pip" ] || python3 -c 'import ensurepip, venv' 2>/dev/null
}

make_venv() {
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
        say "The generator needs Python 3.10 or later as python3."
        return 1
    fi
    quietly python3 -m venv --clear "$venv"
}

# need_venv NAME PIP_ARGUMENT...: installs into the build folder's virtual environment, unless the
# same was installed under that NAME before.
need_venv() {
    record=$venv/installed-$1
    shift
    wanted=$(echo "$@" && cat "$root/requirements-dev.txt")
    if [ -x "$venv/bin/python" ] && [ "$(cat "$record" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    say "Installing Python packages into $venv..."
    "$venv/bin/python" -c 'import pip' 2>/dev/null || make_venv || return
    quietly "$venv/bin/python" -m pip install --disable-pip-version-check --retries 2 "$@" || return
    printf '%s\n' "$wanted" >"$record"
}

# ---- The build ----

configure() {
    quietly cmake -S "$root" -B "$build" "$@"
}
