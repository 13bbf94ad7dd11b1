"""Names that common platforms have taken: macros without parameters, and headers."""

from __future__ import annotations

# Only words that a spec might well use. A macro with parameters leaves a plain name alone.
_MACROS = {
    "<windows.h>": """
        near far pascal cdecl interface small hyper NEAR FAR IN OUT OPTIONAL CONST VOID TRUE FALSE
        ERROR NO_ERROR DELETE ABSOLUTE RELATIVE TRANSPARENT OPAQUE IGNORE INFINITE ALTERNATE WINDING
        CALLBACK DIFFERENCE PASSTHROUGH STRICT SYNCHRONIZE WAIT_TIMEOUT WAIT_FAILED MAX_PATH
        DOUBLE_CLICK MOUSE_MOVED MOUSE_EVENT KEY_EVENT MENU_EVENT FOCUS_EVENT
    """,
    "<Arduino.h>": """
        HIGH LOW INPUT OUTPUT INPUT_PULLUP CHANGE RISING FALLING DEFAULT EXTERNAL INTERNAL SERIAL
        DISPLAY PI HALF_PI TWO_PI EULER LSBFIRST MSBFIRST LED_BUILTIN DEC HEX OCT BIN B0 B1 B10 B11
    """,
    "<avr/io.h>": "SP SE SREG ADC PINB PINC PIND PORTB PORTC PORTD",
    "<X11/Xlib.h>": """
        None Status Bool True False Success Always Above Below Opposite Complex Convex Expose
        KeyPress KeyRelease ButtonPress ButtonRelease FocusIn FocusOut CurrentTime
    """,
    "Qt": "signals slots emit foreach forever",
    "Apple's <objc/objc.h>": "nil Nil YES NO",
    "the C library": "errno stdin stdout stderr EOF BUFSIZ NAN INFINITY DOMAIN OVERFLOW UNDERFLOW",
    "GCC, unless it is given -std=c99 or the like": "linux unix i386",
}
MACRO_OWNERS = {name: owner for owner, names in _MACROS.items() for name in names.split()}

_HEADERS = """
    alloca arduino assert complex conio ctype direct dirent dlfcn endian errno fcntl features fenv
    float inttypes io iso646 limits locale malloc math memory poll process pthread sched semaphore
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string
    strings syslog termios tgmath threads time uchar unistd wchar wctype windows
"""
SYSTEM_HEADERS = frozenset(_HEADERS.split())  # in lower case, and without `.h`
