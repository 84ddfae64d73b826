import TransitBase
import TransitGit
import TransitModel

/// Gives each task a number, once: a file that holds the next one, on a `SwapLog`.
package struct Counter {
  package struct Request {
    /// Oldest first.
    package var tasks: [UUID] = []

    /// Numbers that tasks had elsewhere, and keep if the counter has not passed them.
    package var preferredNumbers: [UUID: TaskNumber] = [:]
    /// Whether a number is held here by a task that keeps it, so that it must not be handed out.
    package var isTaken: (TaskNumber) -> Bool = { _ in false }
    /// A tip whose ledger cannot name any of the tasks, so that the search can stop there.
    package var unknownAt: ObjectID?
    /// The remote's chain has just been fetched.
    package var isFetched = false

    package init() {}
  }

  private static let fileName = "counter"

  package let log: SwapLog

  package init(onBranch: Bool, in repository: Repository, remote: Remote?) {
    log = SwapLog(name: "counter", onBranch: onBranch, in: repository, remote: remote)
  }

  /// A number for each task: the one in the ledger, else a new one. With no tasks, it only brings the chains together.
  ///
  /// - Parameter firstUnused: Given the counter's next number, returns that or the first above all committed ones.
  package func allocate(_ request: Request, firstUnused: (Int) throws -> Int) throws -> [UUID: TaskNumber] {
    var numbers: [UUID: TaskNumber] = [:]
    try log.append(isFetched: request.isFetched, join: join) { tip in
      if request.tasks.isEmpty { return nil }
      let recorded = try ledger(at: tip, since: request.unknownAt)
      numbers = [:]
      for task in request.tasks {
        numbers[task] = recorded[task].flatMap { request.isTaken($0.number) ? nil : $0.number }
      }
      let waiting = request.tasks.filter { numbers[$0] == nil }
      if waiting.isEmpty { return nil }
      var free = try firstUnused(tip.map(next) ?? 1)
      let given = try waiting.map { uuid in
        var number = try Self.number(max(free, request.preferredNumbers[uuid]?.value ?? 0))
        // A number that a new file holds is stepped over. It may be a slip, so it moves the counter no further.
        while request.isTaken(number) { number = try Self.number(number.value + 1) }
        free = number.value + 1
        return (number: number, uuid: uuid)
      }
      for (number, uuid) in given { numbers[uuid] = number }
      return SwapLog.Draft(
        files: [Self.fileName: "\(free)\n"], message: Ledger.message(giving: given))
    }
    return numbers
  }

  /// The whole ledger, as far as this clone has seen it.
  package func ledger() throws -> Ledger { try Ledger(["--topo-order"] + log.sources, in: log.repository) }

  /// What the ledger says of one number, without reading the rest. Where chains disagree, the remote's counts.
  package func entry(for number: TaskNumber) throws -> Ledger.Entry? {
    for source in log.sources {
      if let entry = try Ledger(["-1", "--basic-regexp", "--grep=^\(number) ", source], in: log.repository)[
        number]
      {
        return entry
      }
    }
    return nil
  }

  /// Whether a number was ever given to a task, even if it was overruled since.
  package func gave(_ number: TaskNumber, to task: UUID) throws -> Bool {
    try Ledger(["-1", "--basic-regexp", "--grep=^\(number) \(task)"] + log.sources, in: log.repository).gave(
      number, to: task)
  }

  /// The next number, as far as this clone has seen; nil before the first is given.
  package func next() throws -> Int? {
    try log.sources.compactMap(log.repository.objects.resolve).uniqued().map(next).max()
  }

  private func join(_ authority: ObjectID, _ other: ObjectID) throws -> SwapLog.Draft {
    SwapLog.Draft(
      files: [Self.fileName: "\(max(try next(at: authority), try next(at: other)))\n"],
      message: try ledger(at: authority, since: other).message(
        overruling: ledger(at: other, since: authority)))
  }

  private func ledger(at tip: ObjectID?, since old: ObjectID?) throws -> Ledger {
    let revisions = tip.flatMap {
      $0 == old ? nil : ["--topo-order", $0.description] + (old.map { ["^\($0)"] } ?? [])
    }
    return try Ledger(revisions ?? [], in: log.repository)
  }

  private func next(at tip: ObjectID) throws -> Int {
    let stored = try log.repository.objects.file(at: Self.fileName, in: tip).flatMap {
      Int(digits: $0.trimmed)
    }
    // Should someone have damaged the file, the ledger still knows.
    return try stored ?? (ledger(at: tip, since: nil).entries.map(\.number.value).max() ?? 0) + 1
  }

  private static func number(_ value: Int) throws -> TaskNumber {
    guard let number = TaskNumber(value) else {
      throw TransitError(
        .invalidFile, "The next number, \(value), is over the limit of \(TaskNumber.range.upperBound).",
        remedy: "Look for a task whose id was mistyped.")
    }
    return number
  }
}
