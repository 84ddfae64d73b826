import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A program that has started, with pipes for its streams, and has not been waited for yet.
package final class ChildProcess {
  private let id: pid_t
  private let ownSession: Bool
  private var exchange = PipeExchange()
  private var isFinished = false

  init(ownSession: Bool, spawn: (Int32, Int32, Int32) throws -> pid_t) throws {
    self.ownSession = ownSession
    id = try exchange.connect(spawn)
  }

  deinit {
    guard !isFinished else { return }
    // With its pipes closed it has nothing more to do, and waiting keeps it from lingering as a zombie.
    exchange = PipeExchange()
    waitpid(id, nil, 0)
  }

  /// Gives it its input and collects what it prints. One that outlasts our patience is ended, with its children.
  package func finish(input: [UInt8] = [], patience: Subprocess.Patience = .unlimited) throws
    -> Subprocess.Result
  {
    // What may hang must not outlive a Ctrl-C, which does not reach another session.
    let mayHang = if case .unlimited = patience { false } else { ownSession }
    if mayHang { transit_share_fate(id, true) }
    defer { if mayHang { transit_share_fate(id, false) } }
    var result = try exchange.complete(sending: input, patience: patience) { hasEnded }
    if result.timedOut { end() }
    isFinished = true
    result.status = try waitForExit(of: id)
    return result
  }

  private func end() {
    let target = ownSession ? -id : id
    // SIGTERM first, so that git removes its own locks.
    kill(target, SIGTERM)
    var backoff = Backoff(forMilliseconds: 300)
    while !hasEnded, backoff.wait() {}
    kill(target, SIGKILL)
  }

  private var hasEnded: Bool {
    var information = siginfo_t()
    return waitid(P_PID, id_t(id), &information, WEXITED | WNOHANG | WNOWAIT) != 0
      || information.si_signo != 0
  }
}
