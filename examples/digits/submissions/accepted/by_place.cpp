// For each place, counts the numbers that have each digit there. O(log n).
#include <algorithm>
#include <cstdio>

int main() {
    long long n, sum = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    for (long long place = 1; place <= n; place *= 10) {
        long long rounds = (n + 1) / (10 * place), rest = (n + 1) % (10 * place);
        for (int digit = 1; digit <= 9; digit++)
            sum += digit * (rounds * place + std::clamp(rest - digit * place, 0LL, place));
    }
    std::printf("%lld\n", sum);
}
