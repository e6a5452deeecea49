// What every C++ program is linked with, whichever way it is called: a large stack, and on a
// crash its buffered prints and the reason. The file that includes this defines report_failure.
//
// Without objcopy, a solution's global replaces the C library's function of the same name, so
// nothing here calls one with a likely name, such as read, write, time or raise.

#include <cxxabi.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <new>
#include <typeinfo>

namespace {

// Must allocate nothing, because the heap may be what has failed.
void report_failure(bool is_out_of_memory, const char* message);

constexpr long long MB = 1 << 20;

// Plain data only: it is used before any constructor has run.
long long owed_stack, current_stack;
std::uintptr_t stack_top;

bool write_all(int descriptor, const void* bytes, long long size) {
    iovec rest{const_cast<void*>(bytes), static_cast<size_t>(size)};
    while (rest.iov_len) {
        ssize_t sent = writev(descriptor, &rest, 1);
        if (sent < 0) return false;
        rest = {static_cast<char*>(rest.iov_base) + sent, rest.iov_len - sent};
    }
    return true;
}

void flush_prints() {
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
}

// Nothing catches exceptions, so that a debug build still has the stack of the throw to show.
[[noreturn]] void on_terminate() {
    if (std::type_info* type = abi::__cxa_current_exception_type()) {
        const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        if (!name) name = type->name();
        static char message[1000];
        bool is_out_of_memory = false;
        try {
            throw;
        } catch (const std::bad_alloc&) {
            is_out_of_memory = true;
            std::snprintf(message, sizeof message, "uncaught %s", name);
        } catch (const std::exception& error) {
            const char* what = error.what();
            std::snprintf(message, sizeof message, "uncaught %s%s%s", name, *what ? ": " : "", what);
        } catch (...) {
            std::snprintf(message, sizeof message, "uncaught exception of type %s", name);
        }
        report_failure(is_out_of_memory, message);
    }
    flush_prints();
    std::abort();
}

void on_fatal_signal(int number, siginfo_t* info, void*) {
    struct sigaction usual = {};  // SA_RESETHAND would do, but macOS ignores it for SIGILL
    usual.sa_handler = SIG_DFL;
    sigaction(number, &usual, nullptr);

    bool is_bad_address = number == SIGSEGV || number == SIGBUS;  // macOS sends either
    auto depth = stack_top - reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (is_bad_address && depth > current_stack / 2ULL && depth < 2ULL * current_stack) {
        report_failure(false, "segmentation fault: the stack overflowed");
    }
    flush_prints();
    pthread_kill(pthread_self(), number);
}

void keep_prints_on(int number) {
    struct sigaction action = {};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(number, &action, nullptr);
}

// Notes this thread's stack, and gives it a spare one on which to report an overflow.
void watch_stack(long long size) {
    current_stack = size;
    stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
#ifndef CPJUDGE_DEBUG  // the sanitizers have their own
    static char spare[1 << 17];
    stack_t handler_stack = {};
    handler_stack.ss_sp = spare;
    handler_stack.ss_size = sizeof spare;
    sigaltstack(&handler_stack, nullptr);
#endif
}

// To be called before the solution's static initialisers, which may crash too.
void prepare_for_crashes(long long stack_bytes) {
    static std::ios_base::Init streams;
    // A little under the memory limit, so that an endless recursion always meets the stack's
    // end first, whether or not the compiler makes it touch every page on the way.
    owed_stack = stack_bytes >= 32 * MB ? stack_bytes - 8 * MB : stack_bytes;
#ifdef CPJUDGE_DEBUG  // the sanitizers need memory to watch it
    owed_stack -= owed_stack / 4;
#endif
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    if (owed_stack && stack.rlim_cur > static_cast<rlim_t>(owed_stack)) {
        stack.rlim_cur = owed_stack;
        setrlimit(RLIMIT_STACK, &stack);
    }
    watch_stack(stack.rlim_cur);
    std::set_terminate(on_terminate);
    keep_prints_on(SIGTERM);
#ifndef CPJUDGE_DEBUG  // the sanitizers explain these better
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) keep_prints_on(number);
#endif
}

// Calls a function that never returns. Where the system allows the main thread less stack than
// the solution is owed, as macOS does, it gets a thread of its own.
[[noreturn]] void run_on_large_stack(void (*solve)()) {
    if (current_stack < owed_stack) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, owed_stack);
        pthread_attr_setguardsize(&attributes, 16 * MB);  // or a large frame steps over it
        auto start = [](void* function) -> void* {
            watch_stack(owed_stack);
            reinterpret_cast<void (*)()>(function)();
            return nullptr;
        };
        pthread_t thread;
        if (!pthread_create(&thread, &attributes, start, reinterpret_cast<void*>(solve))) {
            sigset_t all;
            sigfillset(&all);
            pthread_sigmask(SIG_BLOCK, &all, nullptr);  // signals are for the solution's thread
            pthread_join(thread, nullptr);
            std::exit(0);  // it called pthread_exit
        }
    }
    solve();
    std::abort();
}

}  // namespace

#ifdef CPJUDGE_DEBUG  // a sanitizer calls these before its report, and then exits without flushing
extern "C" {
__attribute__((used, visibility("default"))) void __asan_on_error() { flush_prints(); }
__attribute__((used, visibility("default"))) void __ubsan_on_report() { flush_prints(); }
}
#endif
