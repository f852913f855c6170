#include "io/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/text.h"

namespace abide {
namespace {

using SteadyClock = std::chrono::steady_clock;
constexpr std::size_t kErrorBytes = 4096;

// Each program has a process group of its own, which the terminal's interrupt does not reach.
std::array<std::atomic<pid_t>, 256> running_groups;

extern "C" void stop_programs(int signal) {
  for (const std::atomic<pid_t>& group : running_groups) {
    if (group != 0) kill(-group, SIGKILL);
  }
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

void replace_group(pid_t old, pid_t fresh) {
  for (std::atomic<pid_t>& group : running_groups) {
    if (pid_t expected = old; group.compare_exchange_strong(expected, fresh)) return;
  }
}

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_reading();
    close_writing();
  }

  int reading() const { return ends_[0]; }
  int writing() const { return ends_[1]; }
  void close_reading() { close_end(0); }
  void close_writing() { close_end(1); }

 private:
  void close_end(std::size_t end) {
    if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
  }

  std::array<int, 2> ends_{-1, -1};
};

// Returns errno, or 0.
int spawn(const Command& command, const Pipe& output, const Pipe& errors, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.writing(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.writing(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_by_abide;
  sigemptyset(&ignored_by_abide);
  sigaddset(&ignored_by_abide, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_by_abide);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::vector<std::string> words = command.words;
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  const int failure = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Says whether anything came.
bool take_output(Pipe& output, Pipe& errors, Finished& finished, int milliseconds) {
  std::array<pollfd, 2> ends{{{output.reading(), POLLIN, 0}, {errors.reading(), POLLIN, 0}}};
  if (poll(ends.data(), ends.size(), milliseconds) <= 0) return false;
  std::array<char, 1 << 16> buffer;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const ssize_t count = ends[i].revents != 0 ? read(ends[i].fd, buffer.data(), buffer.size()) : -1;
    if (count == 0) (i == 0 ? output : errors).close_reading();
    if (count > 0)
      (i == 0 ? finished.output : finished.errors).append(buffer.data(), static_cast<std::size_t>(count));
  }
  finished.errors.erase(0, finished.errors.size() - std::min(finished.errors.size(), kErrorBytes));
  return true;
}

// What a program has left running may hold the pipes open, so its own end counts and not theirs.
void watch(pid_t child, const Command& command, Pipe& output, Pipe& errors, Finished& finished) {
  const SteadyClock::time_point start = SteadyClock::now();
  for (bool ended = false;;) {
    const bool open = output.reading() >= 0 || errors.reading() >= 0;
    const bool came = take_output(output, errors, finished, ended ? 0 : (open ? 20 : 1));
    if (finished.output.size() > command.output_limit) finished.cause = Finished::Cause::Flooded;
    if (command.time_limit && SteadyClock::now() - start > *command.time_limit)
      finished.cause = Finished::Cause::TimedOut;
    if (finished.cause != Finished::Cause::Exited || (ended && !came)) return;
    ended = ended || has_ended(child);
  }
}

}  // namespace

Finished run_program(const Command& command) {
  static std::once_flag handled;
  std::call_once(handled, [] {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(signal, stop_programs) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
    }
  });
  Pipe output;
  Pipe errors;
  pid_t child = 0;
  if (const int failure = spawn(command, output, errors, child); failure != 0)
    return {Finished::Cause::NotStarted, failure};
  replace_group(0, child);
  output.close_writing();
  errors.close_writing();
  Finished finished;
  watch(child, command, output, errors, finished);
  if (finished.cause != Finished::Cause::Exited) kill(-child, SIGKILL);
  replace_group(child, 0);
  int status = 0;
  waitpid(child, &status, 0);
  if (finished.cause == Finished::Cause::Exited && WIFSIGNALED(status))
    finished.cause = Finished::Cause::Signalled;
  finished.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  finished.output.resize(std::min<std::uint64_t>(finished.output.size(), command.output_limit));
  return finished;
}

std::string describe(const Finished& finished, const Command& command) {
  switch (finished.cause) {
    case Finished::Cause::Exited: return fmt::format("it exited with status {}", finished.code);
    case Finished::Cause::TimedOut:
      return fmt::format("it timed out, still running after {}", format_duration(*command.time_limit));
    case Finished::Cause::Flooded:
      return fmt::format("its output passed the limit of {}", counted(command.output_limit, "byte"));
    case Finished::Cause::NotStarted:
      return fmt::format("`{}` cannot be started: {}", command.words[0],
                         std::generic_category().message(finished.code));
    default: break;
  }
  const char* name = sigabbrev_np(finished.code);
  return name != nullptr ? fmt::format("it crashed with the signal SIG{}", name)
                         : fmt::format("it crashed with the signal {}", finished.code);
}

}  // namespace abide
