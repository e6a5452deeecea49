// Accepts one line with a number from 1 to the group's bound, which is the argument.
#include <iostream>
#include <iterator>
#include <string>

int reject(const std::string& reason) {
    std::cerr << reason << '\n';
    return 43;
}

int main(int, char** arguments) {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    std::size_t digits = text.find_first_not_of("0123456789");
    if (digits == 0 || digits > 18 || text[0] == '0' || text.substr(digits) != "\n")
        return reject("the input is not one line with a positive number");
    if (std::stoll(text) > std::stoll(arguments[1]))
        return reject(std::string("n is over ") + arguments[1]);
    return 42;
}
