/* Windows cannot limit the size of a file, so a test that asks for that is skipped. */
#define RLIM_INFINITY UINT64_MAX
#define SIGXFSZ SIGINT
struct rlimit {
    uint64_t rlim_cur, rlim_max;
};
#define getrlimit(resource, limit) skip_test("a limit on the size of files")
#define setrlimit(resource, limit) (void)(limit)
