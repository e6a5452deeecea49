// The part of the C++ driver that needs headers. It is compiled apart from the solution, where
// its macros cannot reach. The linker makes this the entry point, so a main() in the solution
// is never run.
//
// Without objcopy, a solution's global replaces the C library's function of the same name, so
// nothing here calls one with a likely name, such as read, write, time or raise.

#include <cxxabi.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iostream>
#include <new>
#include <typeinfo>

extern "C" void __cpjudge_solve();

namespace {

// Plain data only: it is used before any constructor has run.
int answer_fd, spool_fd;
long long input_offset, input_size, stack_bytes;
const char* input;
char* answer;
long long answer_size, answer_capacity;
long long started, stopped;
pid_t own_pid;
std::uintptr_t stack_top;

long long cpu_nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// The figure that Linux gives our parent may be the parent's own, so we read ours.
long long peak_memory() {
    long long kilobytes = 0;
    if (FILE* status = std::fopen("/proc/self/status", "r")) {
        char line[256];
        while (std::fgets(line, sizeof line, status) &&
               std::sscanf(line, "VmHWM: %lld", &kilobytes) != 1) {
        }
        std::fclose(status);
    }
    return kilobytes * 1024;
}

void flush_prints() {
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
}

void send_bytes(const void* bytes, long long size) {
    iovec rest{const_cast<void*>(bytes), static_cast<size_t>(size)};
    while (rest.iov_len) {
        ssize_t sent = writev(answer_fd, &rest, 1);
        if (sent < 0) _exit(1);
        rest = {static_cast<char*>(rest.iov_base) + sent, rest.iov_len - sent};
    }
}

void send_answer(char outcome, const void* body, long long size, long long memory) {
    if (getpid() != own_pid) return;  // a fork of the solution's own
    long long header[] = {size + 24, outcome, stopped - started, memory};
    send_bytes(header, sizeof header);
    send_bytes(body, size);
}

// Allocates nothing, because the heap may be what has failed.
void send_failure(char outcome, const char* what, const char* type = "", const char* detail = "") {
    static char body[1024];
    std::snprintf(body + 8, sizeof body - 16, "%s%s%s%s", what, type, *detail ? ": " : "", detail);
    long long size = std::strlen(body + 8);
    std::memcpy(body, &size, 8);
    send_answer(outcome, body, size + 16, 0);  // the zeros after the message are an empty trace
}

// Nothing catches exceptions, so that a debug build still has the stack of the throw to show.
[[noreturn]] void on_terminate() {
    if (std::type_info* type = abi::__cxa_current_exception_type()) {
        const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        if (!name) name = type->name();
        try {
            throw;
        } catch (const std::bad_alloc&) {
            send_failure('M', "uncaught ", name);
        } catch (const std::exception& error) {
            send_failure('E', "uncaught ", name, error.what());
        } catch (...) {
            send_failure('E', "uncaught exception of type ", name);
        }
    }
    flush_prints();
    std::abort();
}

void on_fatal_signal(int number, siginfo_t* info, void*) {
    auto depth = stack_top - reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (number == SIGSEGV && depth < 2ULL * stack_bytes && depth > stack_bytes / 2ULL) {
        send_failure('E', "segmentation fault: the stack overflowed");
    }
    flush_prints();
    pthread_kill(pthread_self(), number);  // its default action is back in place
}

void keep_prints_on(int number) {
    struct sigaction action = {};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(number, &action, nullptr);
}

// Runs before the solution's static initialisers, which are part of its time and may fail.
__attribute__((constructor(101))) void prepare() {
    static std::ios_base::Init streams;
    const char* numbers = std::getenv("CPJUDGE_CASE");
    if (!numbers) _exit(1);
    std::sscanf(numbers, "%d %d %lld %lld %lld", &answer_fd, &spool_fd, &input_offset, &input_size,
                &stack_bytes);
    own_pid = getpid();
    stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    std::set_terminate(on_terminate);
    keep_prints_on(SIGTERM);
#ifndef CPJUDGE_DEBUG  // the sanitizers explain these better
    static char handler_stack[1 << 16];
    stack_t spare = {};
    spare.ss_sp = handler_stack;
    spare.ss_size = sizeof handler_stack;
    sigaltstack(&spare, nullptr);
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) keep_prints_on(number);
#endif
    started = cpu_nanoseconds();
}

void* allocated(void* memory) {
    if (!memory) throw std::bad_alloc();
    return memory;
}

[[noreturn]] void* solve(void*) {
    char* bytes = static_cast<char*>(allocated(std::malloc(input_size + 1)));
    if (pread(spool_fd, bytes, input_size, input_offset) != input_size) _exit(1);
    input = bytes;
    __cpjudge_solve();
    flush_prints();
    send_answer('V', answer, answer_size, peak_memory());
    _exit(0);
}

}  // namespace

extern "C" {

const char* __cpjudge_take(long long size) { return (input += size) - size; }

void __cpjudge_give(const void* bytes, long long size) {
    if (answer_size + size > answer_capacity) {
        answer_capacity = 2 * (answer_size + size);
        answer = static_cast<char*>(allocated(std::realloc(answer, answer_capacity)));
    }
    std::memcpy(answer + answer_size, bytes, size);
    answer_size += size;
}

void* __cpjudge_zeroed_memory(size_t size) {
    const std::uintptr_t alignment = 4096;
    auto address = reinterpret_cast<std::uintptr_t>(allocated(std::calloc(1, size + alignment)));
    return reinterpret_cast<void*>((address + alignment - 1) & -alignment);
}

void __cpjudge_stop_clock() { stopped = cpu_nanoseconds(); }

#ifdef CPJUDGE_DEBUG  // a sanitizer calls these before its report, and then exits without flushing
__attribute__((used, visibility("default"))) void __asan_on_error() { flush_prints(); }
__attribute__((used, visibility("default"))) void __ubsan_on_report() { flush_prints(); }
#endif

__attribute__((used, visibility("default"))) int __wrap_main() {
    rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    if (stack.rlim_cur >= static_cast<rlim_t>(stack_bytes)) solve(nullptr);

    // The system allows the main thread less than the solution is owed, as macOS does.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, solve, nullptr)) solve(nullptr);
    pthread_join(thread, nullptr);
    return 1;
}

}  // extern "C"
