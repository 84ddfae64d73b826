import TransitSystem

extension Repository {
  package enum TreeMerge {
    case merged(ObjectID)
    case conflicts([String])
  }

  /// Git's own merge of two commits, made without touching the index or the work tree.
  package func mergeTrees(_ ours: ObjectID, _ theirs: ObjectID) throws -> TreeMerge {
    let arguments = [
      "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories",
      "\(ours)", "\(theirs)",
    ]
    let result = try git.result(of: arguments)
    let records = result.output.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
    guard result.status <= 1, let tree = records.first else {
      throw GitError(
        "merge",
        reason: result.status == 129 ? "that needs git 2.38; use git pull" : Git.complaint(in: result))
    }
    return result.status == 0 ? .merged(ObjectID(tree)) : .conflicts(Array(records.dropFirst()))
  }

  /// The commits that a merge, rebase or cherry-pick under way is bringing in. No branch need hold them.
  package var incomingCommits: [ObjectID] {
    // While it runs a merge driver, git names the other side only in the environment.
    let announced = ThisProcess.variableNames.filter { $0.hasPrefix("GITHEAD_") }.map {
      $0.dropFirst("GITHEAD_".count)
    }
    return announced.map(ObjectID.init)
      + ["MERGE_HEAD", "CHERRY_PICK_HEAD", "FETCH_HEAD", "ORIG_HEAD"].map(ObjectID.init)
  }

  /// The commits that may be the other side of the conflicts in the index, the likeliest first.
  package func commitsBeingApplied() throws -> [ObjectID] {
    try commits(["--no-walk=unsorted", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD", "refs/stash"])
  }

  /// Stores files exactly as they are, with no filter.
  package func writeBlobs(ofFiles paths: [String]) throws -> [ObjectID] {
    try git.text(["hash-object", "-w", "--no-filters", "--"] + paths).split(separator: "\n").map(
      ObjectID.init)
  }

  /// What the index holds for a file that a merge left unresolved.
  package struct Stages {
    package var base: ObjectID?
    package var ours: ObjectID?
    package var theirs: ObjectID?
  }

  package func unmergedFiles(under folder: String) throws -> [ExactPath: Stages] {
    var files: [ExactPath: Stages] = [:]
    let stages: [Substring: WritableKeyPath<Stages, ObjectID?>] = ["1": \.base, "2": \.ours, "3": \.theirs]
    for record in try git.records(["ls-files", "--unmerged", "-z", "--", folder]) {
      let parts = record.split(separator: "\t", maxSplits: 1)
      guard parts.count == 2, case let fields = parts[0].split(separator: " "),
        let stage = fields.last.flatMap({ stages[$0] })
      else { continue }
      files[ExactPath(String(parts[1])), default: Stages()][keyPath: stage] = ObjectID(fields[1])
    }
    return files
  }
}
