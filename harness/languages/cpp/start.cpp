// The entry point of a C++ program that has its own main(). The linker starts the program here,
// and program.py reads the reason for a crash from standard error.

#include "crashes.hpp"

#ifdef __APPLE__
extern "C" int solution_main(int, char**, char**) __asm__("_main");
#else
extern "C" int solution_main(int, char**, char**) __asm__("__real_main");
#endif

namespace {

int argument_count;
char **arguments, **environment;

void report_failure(bool is_out_of_memory, const char* message) {
    const char* label = is_out_of_memory ? "\ncpjudge: out of memory: " : "\ncpjudge: crashed: ";
    for (const char* text : {label, message, "\n"}) write_all(2, text, std::strlen(text));
}

__attribute__((constructor(101))) void prepare() {
    const char* stack_bytes = std::getenv("CPJUDGE_STACK");
    prepare_for_crashes(stack_bytes ? std::atoll(stack_bytes) : 0);
}

}  // namespace

extern "C" __attribute__((used, visibility("default"))) int __wrap_main(int argc, char** argv,
                                                                        char** envp) {
    argument_count = argc;
    arguments = argv;
    environment = envp;
    run_on_large_stack([] { std::exit(solution_main(argument_count, arguments, environment)); });
}
