// Follows driver.hpp where the call is a plan. The standard library is there, from prelude.hpp.

namespace __cpjudge {

constexpr unsigned long most_nodes = 300001;  // see nodes.py

template <class Node> auto links_of(Node* node) {
    if constexpr (requires { node->left; }) return ::std::array{&node->left, &node->right};
    else return ::std::array{&node->next};
}

// Reads and writes nodes as the arrays of words that nodes.py describes.
template <class Node> struct Wire<Node*> {
    using Words = ::std::vector<long long>;
    static inline ::std::vector<Node*> made;

    static Node* read() {
        Words words = Wire<Words>::read();
        unsigned long first = made.size();
        unsigned long width = 1 + ::std::tuple_size_v<decltype(links_of(made[0]))>;
        for (unsigned long at = 1; at < words.size(); at += width) {
            if constexpr (requires { new Node(0); }) made.push_back(new Node(0));
            else made.push_back(new Node());
        }
        auto word = words.begin() + 1;
        for (unsigned long number = first; number < made.size(); number++) {
            made[number]->val = *word++;
            for (Node** link : links_of(made[number])) *link = numbered(*word++);
        }
        return numbered(words[0]);
    }

    static Node* numbered(long long number) { return number < 0 ? nullptr : made[number]; }

    static Words flattened(Node* root) {
        if (!root) return {};
        auto origin = ::std::find(made.begin(), made.end(), root);
        Words words{origin == made.end() ? -1 : origin - made.begin()};
        ::std::vector<Node*> order{root};
        ::std::unordered_map<Node*, long long> numbers{{nullptr, -1}, {root, 0}};
        for (unsigned long number = 0; number < order.size(); number++) {
            words.push_back(order[number]->val);
            for (Node** link : links_of(order[number])) {
                if (order.size() < most_nodes && numbers.emplace(*link, order.size()).second) {
                    order.push_back(*link);
                }
                auto found = numbers.find(*link);
                words.push_back(found == numbers.end() ? -1 : found->second);
            }
        }
        return words;
    }
};

// A later call may change a result's nodes, so they are kept as words.
template <class T> T plain(T value) { return value; }
template <class Node> auto plain(Node* root) { return Wire<Node*>::flattened(root); }
template <class Node> auto plain(::std::vector<Node*> roots) {
    ::std::vector<::std::vector<long long>> words;
    for (Node* root : roots) words.push_back(plain(root));
    return words;
}

inline ::std::vector<::std::function<void()>> result_writers;
inline long long calls_left;
inline bool has_started, has_ended;

inline void start() {
    if (!has_started) __cpjudge_begin_call();
    has_started = true;
}

inline void finish() {
    if (!has_ended && !calls_left) {
        has_ended = true;
        __cpjudge_end_call();
    }
}

template <class T> void keep(T value) {
    finish();
    result_writers.push_back([kept = plain(::std::move(value))] { Wire<bare<decltype(kept)>>::write(kept); });
}

template <class T> void keep_argument(T& value) { keep(::std::move(value)); }
template <class Node> void keep_argument(Node*&) {
    keep(Wire<Node*>::made.empty() ? nullptr : Wire<Node*>::made[0]);
}

inline void send_results() {
    calls_left = 0;
    finish();
    for (auto& writer : result_writers) writer();  // only to learn their length
    __cpjudge_begin_answer();
    for (auto& writer : result_writers) writer();
    __cpjudge_end_answer();
}

}  // namespace __cpjudge
