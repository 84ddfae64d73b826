import TransitBase
import TransitGit
import TransitSystem

/// New bytes for a file in the tracker.
struct FileWrite {
  let path: String
  let bytes: [UInt8]
  /// What the file held when it was read; nil for a new one.
  let replacing: [UInt8]?
}

extension Workspace {
  /// Runs `body` as this work tree's only writer. If an editor saves a file under it, `body` runs again.
  ///
  /// Ctrl-C stops it only before any file is replaced, or once it has ended.
  package func locked<Value>(_ body: () throws -> Value) throws -> Value {
    try holdingLock { _ in try body() }
  }

  /// Like `locked`, for a `body` that lends the lock to a helper.
  package func holdingLock<Value>(_ body: (FileLock) throws -> Value) throws -> Value {
    try stateFolder().holdingLock("tracker.lock") { lock in
      try prepareToWrite()
      if case let paths = try repository().takeBackUnfinishedUpdate(), !paths.isEmpty {
        warn("A sync that failed had left \(paths.listedBriefly) half updated. That has been taken back.")
      }
      for _ in 0..<10 {
        do { return try Interruptions.held { try body(lock) } } catch is FileChangedMeanwhile { continue }
      }
      throw TransitError(
        .repositoryBusy, "Another program keeps rewriting the file.",
        remedy: "Try again when it has finished.")
    }
  }

  func prepareToWrite() throws {
    guard !isPreparedToWrite else { return }
    isPreparedToWrite = true
    try repository().useLibGit2()
    do {
      try installMergeDriver()
    } catch {
      warn("Git was not told how to merge tasks. \(TransitError(error).message)")
    }
  }

  /// Like `locked`, for changes to tracked files, which aborting a merge or the like would erase.
  package func changing<Value>(_ body: () throws -> Value) throws -> Value {
    try locked {
      try requireNoGitOperation()
      return try body()
    }
  }

  package func requireNoGitOperation() throws {
    guard let operation = try repository().operationInProgress() else { return }
    let ending: Message =
      operation == "bisect"
      ? "End it first: git bisect reset" : "Finish it first, or give it up: git \(operation) --abort"
    throw TransitError(
      .repositoryBusy, "A git \(operation) is in progress, and ending it could erase this change.",
      remedy: ending)
  }

  /// Transit's own files in this work tree's git directory, or in the one that all work trees share.
  package func stateFolder(shared: Bool = false, creating: Bool = true) throws -> Folder {
    let repository = try repository()
    return try Folder(
      Path.join(shared ? repository.commonDirectory : repository.gitDirectory, "transit"), creating: creating)
  }

  /// Writes every file in full before replacing any, so that a full disk changes none.
  func save(_ writes: [FileWrite]) throws {
    if let path = try committed(
      among: writes.filter { $0.replacing == nil && !folder.contains($0.path) }.map(\.path))
    {
      throw TransitError(
        .invalidInput, "\(display(path)) is committed but missing, and this would replace it.",
        remedy: "Bring it back: git checkout HEAD -- \(display(path).shellWord)")
    }
    let pending = try folder.prepare(writes.map { ($0.path, $0.bytes) }) {
      environment.reportProgress("Writing files", $0, writes.count)
    }
    for write in writes where try unlessMissing({ try folder.read(write.path) }) != write.replacing {
      throw FileChangedMeanwhile()
    }
    for file in pending { try file.publish() }
  }

  private func committed(among paths: [String]) throws -> String? {
    guard paths.count > Repository.fewPaths, let head = try repository().objects.resolve("HEAD") else {
      return try paths.first(where: isCommitted)
    }
    let files = try repository().files(in: head, under: folderInRepository())
    return try paths.first { try files[ExactPath(pathInRepository($0))] != nil }
  }

}

private struct FileChangedMeanwhile: Error {}
