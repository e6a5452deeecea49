// Adds up every number's digits, which is too slow for group 3. O(n log n).
#include <cstdio>

int main() {
    long long n, sum = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    for (long long number = 1; number <= n; number++)
        for (long long rest = number; rest > 0; rest /= 10) sum += rest % 10;
    std::printf("%lld\n", sum);
}
