import TransitBase
import TransitCounter
import TransitFormat
import TransitGit
import TransitModel
import TransitStore

/// The claims, changed by compare-and-swap: a chain that the remote has too, and one that stays in this clone.
struct ClaimStore {
  typealias Claims = [UUID: Claim]
  /// Alters the claims as they stand, and says what it did.
  typealias Change = (inout Claims, Snapshot) throws -> String

  /// The subject of a commit that only turns leases into records.
  static let tidying = "Record finished work"
  private static let fileName = "claims"

  private let workspace: Workspace
  private let shared: SwapLog
  private let local: SwapLog
  /// Whether changes go to the chain that no other clone sees.
  let isLocal: Bool
  private let isFetched: Bool

  /// - Parameter remote: One that has just been fetched from.
  init(of workspace: Workspace, isLocal: Bool = false, fetchedFrom remote: Remote? = nil) throws {
    let repository = try workspace.repository()
    let settings = try workspace.settings()
    let authority = try remote ?? workspace.remote()
    self.workspace = workspace
    isFetched = remote != nil
    self.isLocal = try authority != nil && (isLocal || settings.syncMode() == .off)
    shared = SwapLog(
      name: "claims", onBranch: workspace.config.refs == .branches, in: repository, remote: authority)
    local = SwapLog(name: "local-claims", onBranch: false, in: repository, remote: nil)
  }

  var refspecs: [String] { shared.refspecs }

  func exists() throws -> Bool {
    try (shared.sources + local.sources).contains { try workspace.repository().objects.resolve($0) != nil }
  }

  /// Turns each lease whose work is over into a record, as every update does.
  func tidy() throws { try update { _, _ in Self.tidying } }

  /// Makes a change; again, should another writer get in first.
  func update(alsoFetching others: [String] = [], _ change: Change) throws {
    try workspace.repository().useLibGit2()
    try workspace.repository().prepareToSwap()
    // Within one clone, this lock is what keeps a local claim and a shared one apart.
    try workspace.stateFolder(shared: true).withLock("claims.lock") {
      // The tip last seen will not do: a refusal, too, must be true now.
      if !isLocal, !isFetched { try shared.fetch(along: others) }
      let snapshot = try workspace.snapshot()
      let outcome = Result { try swap(change, in: snapshot) }
      do {
        try writeMirror(from: snapshot.viewpoint)
      } catch {
        workspace.warn(
          "This clone may show outdated claims until you run \(.syncClaims). \(TransitError(error).cause)")
      }
      try outcome.get()
    }
  }

  /// Shows the claims that have been fetched, and changes none.
  func renewMirror() throws {
    guard try exists() else { return }
    try workspace.stateFolder(shared: true).withLock("claims.lock") {
      try writeMirror(from: workspace.snapshot().viewpoint)
    }
  }

  private func writeMirror(from viewpoint: Claim.Viewpoint) throws {
    let claims = try combined(lastSeen(), read(local.tip()), from: viewpoint)
    try ClaimMirror(of: workspace).replace(with: claims, seenFrom: viewpoint)
  }

  private func swap(_ change: Change, in snapshot: Snapshot) throws {
    let tasks = try snapshot.tasks().keyed(by: \.uuid)
    let branch = try workspace.checkout.branch()
    let here = snapshot.viewpoint
    let stored = try read(local.tip())
    var own = stored
    var subject = ""
    func changed(_ theirs: Claims) throws -> Claims {
      var claims = combined(theirs, stored, from: here)
      for (uuid, claim) in claims {
        guard let task = tasks[uuid], claim.isEnded(by: task, from: here) else { continue }
        claims[uuid]?.state = .record(task.status, since: task.datedStatus.changed)
        claims[uuid]?.branch = branch
        if claim.checkout != here.checkout { claims[uuid]?.holder = try workspace.userName() }
      }
      subject = try change(&claims, snapshot).excerpt(200) + "\n"
      return claims.filter { $1.isWorthKeeping(for: tasks[$0], from: here) }
    }
    if isLocal {
      let theirs = try lastSeen()
      own = try changed(theirs).filter { theirs[$0] != $1 }
    } else {
      try shared.append(isFetched: true, join: join) { tip in
        // A local lease stays out of the shared chain, but what becomes of it goes in.
        let old = try read(tip)
        let all = try changed(old)
        own = all.filter { $1.isLocal && $1.isLease }
        var new = all.filter { own[$0.key] == nil }.merging(old.filter { own[$0.key] != nil }) { first, _ in
          first
        }
        for uuid in new.keys { new[uuid]?.isLocal = false }
        return new == old ? nil : try draft(new, over: tip, message: subject)
      }
    }
    try local.append(isFetched: true, join: join) {
      try read($0) == own ? nil : draft(own, over: $0, message: subject)
    }
  }

  /// Where both have a claim on one task, the newer counts, unless the other clone's lease is in force.
  private func combined(_ theirs: Claims, _ own: Claims, from here: Claim.Viewpoint) -> Claims {
    theirs.merging(own) { theirs, own in
      let isRival = theirs.isLease && theirs.end(from: here) > here.now && !theirs.isHeld(by: own.holder)
      let isLater = own.taken < theirs.taken && theirs.taken <= here.now
      let isOutdated = isLater || (own.isLease && !theirs.isLease && own.basis < theirs.time)
      return isRival || isOutdated ? theirs : own
    }
  }

  private func lastSeen() throws -> Claims {
    try read(shared.sources.compactMap(workspace.repository().objects.resolve).first)
  }

  private func join(_ authority: ObjectID, _ other: ObjectID) throws -> SwapLog.Draft {
    try draft(
      read(authority).merging(read(other)) { first, _ in first }, over: authority,
      message: "Join two chains of claims\n")
  }

  /// Lines that a later version may have written are passed on.
  private func draft(_ claims: Claims, over tip: ObjectID?, message: String) throws -> SwapLog.Draft {
    var text = ClaimsFile.text(of: claims)
    _ = try read(tip) { text += $0 }
    return SwapLog.Draft(files: [Self.fileName: text], message: message)
  }

  private func read(_ commit: ObjectID?, unknown: (String) -> Void = { _ in }) throws -> Claims {
    let bytes = try commit.flatMap { try workspace.repository().objects.file(at: Self.fileName, in: $0) }
    return ClaimsFile.claims(in: bytes ?? []) { line in
      workspace.warn(
        "\(shared.ref) has a line that this version of Transit cannot read as a claim. A newer version may have written it."
      )
      unknown(line)
    }
  }
}
