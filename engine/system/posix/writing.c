#include "system/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static int keep_writing(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int ag_write_all(int descriptor, const void *bytes, size_t size) {
#ifdef __APPLE__
    /* Here the signal would go to any thread that has not blocked it. */
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
    return keep_writing(descriptor, bytes, size);
#else
    sigset_t broken_pipe, before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    int cause = keep_writing(descriptor, bytes, size);
    if (cause == EPIPE)
        sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
#endif
}

int ag_duplicate_stdout(void) {
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

/* Only root may change a file's owner, and some file systems have no permissions. If the group
 * cannot be kept, the group's rights are dropped. */
void ag_copy_permissions(const AgOutput *output, const struct stat *old) {
    bool same_group = fchown(output->descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(output->descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(output->descriptor, old->st_mode & (same_group ? 0777 : 0707));
}
