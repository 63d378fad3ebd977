// A disk for benchmarks, loaded with LD_PRELOAD. It governs the files whose paths start with DISK_PATH.
// Each sync takes DISK_SYNC_MS longer and adds a byte to "<DISK_PATH>.syncs". With DISK_UNDO set, "<file>.undo" holds
// what it takes to undo every write that no finished sync covers. See disk.ts for its format.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Whether fd is the database or its log. If so, gives the path of its undo file.
static int governed(int fd, char *undo) {
  const char *base = getenv("DISK_PATH");
  char link[64];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  ssize_t length = readlink(link, undo, PATH_MAX - 6);
  if (!base || length < 0) return 0;
  undo[length] = 0;
  size_t known = strlen(base);
  if (strncmp(undo, base, known) || (undo[known] && strcmp(undo + known, "-wal"))) return 0;
  strcat(undo, ".undo");
  return 1;
}

static off_t size_of(int fd) {
  struct stat info;
  return fstat(fd, &info) ? 0 : info.st_size;
}

static void append(const char *path, const void *bytes, size_t count) {
  int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (write(fd, bytes, count) != (ssize_t)count) abort();
  close(fd);
}

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
  char undo[PATH_MAX];
  if (!getenv("DISK_UNDO") || !governed(fd, undo)) return syscall(SYS_pwrite64, fd, bytes, count, offset);
  int64_t *record = malloc(24 + count);
  pthread_mutex_lock(&lock);
  record[0] = offset;
  record[1] = size_of(fd);
  record[2] = pread(fd, record + 3, count, offset);
  append(undo, record, 24 + record[2]);
  ssize_t written = syscall(SYS_pwrite64, fd, bytes, count, offset);
  pthread_mutex_unlock(&lock);
  free(record);
  return written;
}

static int sync_file(int fd, long call) {
  char undo[PATH_MAX], counter[PATH_MAX];
  if (!governed(fd, undo)) return syscall(call, fd);
  struct stat before = {0}, after = {0};
  pthread_mutex_lock(&lock);
  int held = open(undo, O_RDONLY);
  fstat(held, &before);
  pthread_mutex_unlock(&lock);

  const char *delay = getenv("DISK_SYNC_MS");
  if (delay) usleep(atoi(delay) * 1000);
  int result = syscall(call, fd);
  snprintf(counter, sizeof counter, "%s.syncs", getenv("DISK_PATH"));
  append(counter, ".", 1);

  // Writes that came during the sync stay undoable. If another sync has replaced the file, it has done this already.
  pthread_mutex_lock(&lock);
  if (held >= 0 && !stat(undo, &after) && after.st_ino == before.st_ino) {
    size_t count = after.st_size - before.st_size;
    char *rest = malloc(count + 1), next[PATH_MAX + 8];
    snprintf(next, sizeof next, "%s.next", undo);
    unlink(next);
    append(next, rest, pread(held, rest, count, before.st_size));
    rename(next, undo);
    free(rest);
  }
  pthread_mutex_unlock(&lock);
  close(held);
  return result;
}

int fsync(int fd) { return sync_file(fd, SYS_fsync); }
int fdatasync(int fd) { return sync_file(fd, SYS_fdatasync); }
