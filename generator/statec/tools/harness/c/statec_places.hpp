/* The C++ forms of the macros at the end of statec_harness.h. An `enum class` is a number here. */
#ifndef STATEC_PLACES_HPP
#define STATEC_PLACES_HPP

#include <type_traits>

template <class T, bool = std::is_enum<T>::value> struct HarnessArithmetic {
    using Type = T;
};

template <class T> struct HarnessArithmetic<T, true> {
    using Type = typename std::underlying_type<T>::type;
};

template <class T> HarnessValue harness_number(T x)
{
    using Number = typename HarnessArithmetic<T>::Type;
    const Number number = static_cast<Number>(x);
    if (std::is_floating_point<Number>::value) {
        const HarnessKind kind = sizeof number == sizeof(float) ? HARNESS_FLOAT : HARNESS_DOUBLE;
        return harness_real(kind, static_cast<double>(number));
    }
    const bool is_signed = std::is_signed<decltype(+number)>::value;
    return harness_integer(is_signed ? HARNESS_SIGNED : HARNESS_UNSIGNED,
                           static_cast<uint64_t>(number));
}

template <class T> T harness_as(HarnessValue value)
{
    using Number = typename HarnessArithmetic<T>::Type;
    if (std::is_floating_point<Number>::value || harness_is_real(value)) {
        return static_cast<T>(static_cast<Number>(harness_as_real(value)));
    }
    return static_cast<T>(static_cast<Number>(static_cast<int64_t>(value.as.integer)));
}

/* By value, since no reference binds to a bit-field. */
#define HARNESS_TYPE(x) std::decay<decltype(x)>::type
#define HARNESS_NUMBER(x) harness_number(x)
#define HARNESS_STORE_NUMBER(place, value) ((place) = harness_as<HARNESS_TYPE(place)>(value))
#define HARNESS_STORE_POINTER(place, value)                                                        \
    ((place) = (HARNESS_TYPE(place))harness_as_pointer(value))

#define HARNESS_REQUIRE_NUMBER(x)                                                                  \
    static_assert(std::is_arithmetic<HarnessArithmetic<HARNESS_TYPE(x)>::Type>::value,             \
                  "it is not a number")
#define HARNESS_REQUIRE_BOOL(x)                                                                    \
    static_assert(std::is_same<HARNESS_TYPE(x), bool>::value, "it is not a bool")

#endif
