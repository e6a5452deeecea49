// The part of the C++ driver that needs headers. It is compiled apart from the solution, where
// its macros cannot reach. The linker makes this the entry point, so a main() in the solution
// is never run.
//
// Arguments and answers pass through one small buffer, so they cost the solution no memory
// beyond its own values. While large ones pass, the supervisor's clock is paused.

#include <time.h>

#include "crashes.hpp"

extern "C" void __cpjudge_solve();

namespace {

constexpr long long PAUSE = -1, RESUME = -2;  // the marks of server/protocol.py
constexpr long long LARGE = 1 << 19;          // bytes that are worth a pause

// Plain data only: it is used before any constructor has run.
int answer_fd, spool_fd;
long long input_offset, input_size, answer_size;
char buffer[1 << 16];
long long buffer_start, buffer_end;
bool is_sending;
long long started, stopped, peak_bytes;
pid_t own_pid;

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

void send_bytes(const void* bytes, long long size) {
    if (getpid() != own_pid) return;  // a fork of the solution's own
    if (!write_all(answer_fd, bytes, size)) _exit(1);
}

void send_mark(long long mark) { send_bytes(&mark, sizeof mark); }

void report_failure(bool is_out_of_memory, const char* message) {
    long long size = std::strlen(message), no_trace = 0;
    long long header[] = {size + 40, is_out_of_memory ? 'M' : 'E', 0, 0, size};
    send_bytes(header, sizeof header);
    send_bytes(message, size);
    send_bytes(&no_trace, sizeof no_trace);
}

// Runs before the solution's static initialisers, which are part of its time and may fail.
__attribute__((constructor(101))) void prepare() {
    const char* numbers = std::getenv("CPJUDGE_CASE");
    if (!numbers) _exit(1);
    long long stack_bytes = 0;
    std::sscanf(numbers, "%d %d %lld %lld %lld", &answer_fd, &spool_fd, &input_offset, &input_size,
                &stack_bytes);
    // A debugger passes no descriptors on, so there files stand in for them.
    if (const char* path = std::getenv("CPJUDGE_REQUEST")) spool_fd = fileno(std::fopen(path, "rb"));
    if (const char* path = std::getenv("CPJUDGE_ANSWER")) answer_fd = fileno(std::fopen(path, "wb"));
    own_pid = getpid();
    prepare_for_crashes(stack_bytes);
    started = cpu_nanoseconds();
}

void solve() {
    stopped = cpu_nanoseconds();
    if (input_size >= LARGE) send_mark(PAUSE);
    __cpjudge_solve();
    std::abort();
}

}  // namespace

extern "C" {

void __cpjudge_take(void* bytes, long long size) {
    for (char* next = static_cast<char*>(bytes); size;) {
        if (buffer_start == buffer_end) {
            buffer_start = 0;
            input_offset += buffer_end = pread(spool_fd, buffer, sizeof buffer, input_offset);
            if (buffer_end <= 0) _exit(1);
        }
        long long part = size < buffer_end - buffer_start ? size : buffer_end - buffer_start;
        std::memcpy(next, buffer + buffer_start, part);
        buffer_start += part, next += part, size -= part;
    }
}

void __cpjudge_begin_call() {
    if (input_size >= LARGE) send_mark(RESUME);
    started += cpu_nanoseconds() - stopped;
}

void __cpjudge_end_call() {
    stopped = cpu_nanoseconds();
    flush_prints();
    peak_bytes = peak_memory();
}

// A frame begins with its length, so the answer is given twice: first it is only measured.
void __cpjudge_give(const void* bytes, long long size) {
    if (!is_sending) {
        if (answer_size < LARGE && answer_size + size >= LARGE) send_mark(PAUSE);
        answer_size += size;
        return;
    }
    if (buffer_end + size > static_cast<long long>(sizeof buffer)) {
        send_bytes(buffer, buffer_end);
        buffer_end = 0;
        if (size > static_cast<long long>(sizeof buffer)) return send_bytes(bytes, size);
    }
    std::memcpy(buffer + buffer_end, bytes, size);
    buffer_end += size;
}

void __cpjudge_begin_answer() {
    is_sending = true;
    buffer_end = 0;
    long long header[] = {answer_size + 24, 'V', stopped - started, peak_bytes};
    __cpjudge_give(header, sizeof header);
}

void __cpjudge_end_answer() {
    send_bytes(buffer, buffer_end);
    _exit(0);
}

void* __cpjudge_zeroed_memory(size_t size) {
    const std::uintptr_t alignment = 4096;
    auto address = reinterpret_cast<std::uintptr_t>(std::calloc(1, size + alignment));
    if (!address) throw std::bad_alloc();
    return reinterpret_cast<void*>((address + alignment - 1) & -alignment);
}

__attribute__((used, visibility("default"))) int __wrap_main() { run_on_large_stack(solve); }

}  // extern "C"
