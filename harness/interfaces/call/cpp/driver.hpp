// Compiled right after the solution, in the same unit. It includes nothing, so a header that
// the solution forgot stays missing. Before it, glue.py undefines every word that it uses.
// After it comes the one function that depends on the signature.

extern "C" {  // in runtime.cpp
void __cpjudge_take(void* bytes, long long size);
void __cpjudge_begin_call();
void __cpjudge_end_call();
void __cpjudge_give(const void* bytes, long long size);
void __cpjudge_begin_answer();
void __cpjudge_end_answer();
void* __cpjudge_zeroed_memory(decltype(sizeof 0) size);
void __cpjudge_solve();
}

namespace __cpjudge {

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class T, class... Options> constexpr bool one_of = (same<T, Options> || ...);

template <class T> struct Bare { using type = T; };
template <class T> struct Bare<const T> : Bare<T> {};
template <class T> struct Bare<T&> : Bare<T> {};
template <class T> struct Bare<T&&> : Bare<T> {};
template <class T> using bare = typename Bare<T>::type;

// Whether the solution's type T is the wanted one. The two __cpjudge types are what int and
// double mean in the solution, which may have defined int as long long.
template <class Wanted, class T> constexpr bool matches = same<Wanted, T>;
template <class T> constexpr bool matches<int, T> = one_of<T, int, __cpjudge_int>;
template <class T> constexpr bool matches<double, T> = one_of<T, double, __cpjudge_double>;
template <class T> constexpr bool matches<long long, T> = one_of<T, long long, long> && sizeof(T) == 8;

// Outside an array, a wider type does no harm.
template <class T> constexpr bool wide = one_of<T, long long, long, unsigned long long, unsigned long>;
template <class Wanted, class T>
constexpr bool fits = matches<Wanted, T> || (same<Wanted, int> && (wide<T> || same<T, unsigned>)) ||
                      (same<Wanted, long long> && wide<T>) ||
                      (same<Wanted, double> && same<T, long double>);

// Reads and writes one type, in the format that wire.py describes.
template <class T> struct Wire {
    static constexpr bool is_real = one_of<T, float, double, long double>;

    template <bool real, class = void> struct Word { using type = long long; };
    template <class Unused> struct Word<true, Unused> { using type = double; };

    static T read() {
        typename Word<is_real>::type word;
        __cpjudge_take(&word, 8);
        return static_cast<T>(word);
    }
    static void write(T value) {
        auto word = static_cast<typename Word<is_real>::type>(value);
        if constexpr (same<T, char>) word &= 0xFF;
        __cpjudge_give(&word, 8);
    }
};

#ifdef __cpjudge_has_strings
template <> struct Wire<::std::string> {
    static ::std::string read() {
        ::std::string text(Wire<long long>::read(), ' ');
        __cpjudge_take(&text[0], text.size());
        return text;
    }
    static void write(const ::std::string& text) {
        Wire<long long>::write(text.size());
        __cpjudge_give(text.data(), text.size());
    }
};
#endif

#ifdef __cpjudge_has_arrays
template <class Wanted, class T>
constexpr bool matches<::std::vector<Wanted>, ::std::vector<T>> = matches<Wanted, T>;

template <class T> struct Wire<::std::vector<T>> {
    static ::std::vector<T> read() {
        ::std::vector<T> values(Wire<long long>::read());
        for (auto&& value : values) value = Wire<T>::read();
        return values;
    }
    static void write(const ::std::vector<T>& values) {
        Wire<long long>::write(values.size());
        for (const auto& value : values) Wire<T>::write(value);
    }
};
#endif

// Puts the instance on zeroed pages that cost nothing until they are touched, as a global's.
struct Place {};

template <class Wanted, class T> void answer(const T& value) {
    __cpjudge_end_call();
    static_assert(fits<Wanted, T>, "the return type differs");
    Wire<T>::write(value);  // only to learn its length
    __cpjudge_begin_answer();
    Wire<T>::write(value);
    __cpjudge_end_answer();
}

// An argument, held as the method declares it and passed by value or by reference.
template <class Wanted, class Declared> struct Argument {
    static_assert(fits<Wanted, bare<Declared>>, "a parameter's type differs");
    bare<Declared> value = Wire<bare<Declared>>::read();
    Declared&& pass() { return static_cast<Declared&&>(value); }
};

}  // namespace __cpjudge

inline void* operator new(decltype(sizeof 0) size, __cpjudge::Place) {
    return __cpjudge_zeroed_memory(size);
}
