// What LeetCode puts before a solution.

#include <bits/stdc++.h>
using namespace std;

#ifndef __cpjudge_own_ListNode
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int val = 0, ListNode* next = nullptr) : val(val), next(next) {}
};
#endif

#ifndef __cpjudge_own_TreeNode
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
        : val(val), left(left), right(right) {}
};
#endif
