import TransitGit
import TransitModel

/// Gives each task a number, once: a file that holds the next one, on a `SwapLog`.
package struct Counter {
  package struct Request {
    /// Oldest first.
    let tasks: [UUID]
    /// The highest number in use here.
    let highestInUse: Int
    /// A tip whose ledger cannot name any of the tasks, so that the search can stop there.
    let unknownAt: ObjectID?

    package init(tasks: [UUID], highestInUse: Int, unknownAt: ObjectID?) {
      self.tasks = tasks
      self.highestInUse = highestInUse
      self.unknownAt = unknownAt
    }
  }

  package static let customRef = "refs/transit/counter"
  package static let branchRef = "refs/heads/transit/counter"
  private static let fileName = "counter"

  package let log: SwapLog

  package init(ref: String, in repository: Repository) {
    log = SwapLog(ref: ref, in: repository)
  }

  /// A number for each task: the one in the ledger, else a new one.
  ///
  /// - Parameter highestOnAnyBranch: Asked only where there is no counter yet.
  package func allocate(_ request: Request, highestOnAnyBranch: () throws -> Int) throws -> [UUID: TaskNumber]
  {
    var numbers: [UUID: TaskNumber] = [:]
    try log.append { tip in
      let recorded = try ledger(at: tip, since: request.unknownAt)?.numbers ?? [:]
      numbers = recorded.filter { request.tasks.contains($0.key) }
      let waiting = request.tasks.filter { recorded[$0] == nil }
      if waiting.isEmpty { return nil }
      let first = max(try tip.map(next) ?? highestOnAnyBranch() + 1, request.highestInUse + 1)
      let given = try zip(first..., waiting).map { (number: try Self.number($0), uuid: $1) }
      for (number, uuid) in given { numbers[uuid] = number }
      return SwapLog.Draft(
        files: [Self.fileName: "\(first + given.count)\n"], message: Ledger.message(giving: given))
    }
    return numbers
  }

  /// What the ledger says of a number. This does not need libgit2.
  package func entry(for number: TaskNumber) throws -> Ledger.Entry? {
    let search = ["-1", "--basic-regexp", "--grep=^\(number) ", "--ignore-missing", log.ref]
    return try Ledger(search, in: log.repository.git).entries.first { $0.number == number }
  }

  private func ledger(at tip: ObjectID?, since old: ObjectID?) throws -> Ledger? {
    guard let tip, tip != old else { return nil }
    return try Ledger([tip.description] + (old.map { ["^\($0)"] } ?? []), in: log.repository.git)
  }

  private func next(at tip: ObjectID) throws -> Int {
    let stored = try log.repository.objects.file(at: Self.fileName, in: tip).flatMap {
      Int(digits: $0.trimmed)
    }
    // Should someone have damaged the file, the ledger still knows.
    return try stored ?? (ledger(at: tip, since: nil)?.entries.map(\.number.value).max() ?? 0) + 1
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
