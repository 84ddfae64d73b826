import TransitBase

extension Repository {
  /// A commit as a node of the history.
  package struct GraphCommit {
    package let id: ObjectID
    package let parents: [ObjectID]
    package let authored: Int
  }

  /// Every commit behind some tips, parents before their children.
  package func graph(behind tips: [ObjectID]) throws -> [GraphCommit] {
    if tips.isEmpty { return [] }
    let arguments = ["rev-list", "--reverse", "--topo-order", "--format=%at %H %P", "--stdin"]
    let lines = try git.text(arguments, input: tips.flatMap { "\($0)\n".utf8 }).lines
    return lines.filter { !$0.hasPrefix("commit ") }.map(\.words).filter { $0.count >= 2 }.map { fields in
      GraphCommit(
        id: ObjectID(fields[1]), parents: fields.dropFirst(2).map(ObjectID.init),
        authored: Int(fields[0]) ?? 0)
    }
  }

  /// What each of some commits has at a path, where it has something.
  package func objects(at path: String, in commits: [ObjectID]) throws -> [ObjectID: ObjectID] {
    let ids = try objects(named: commits.map { "\($0):\(path)" })
    return Dictionary(zip(commits, ids).compactMap { commit, id in id.map { (commit, $0) } }) { first, _ in
      first
    }
  }

  /// The object that each `COMMIT:PATH` names; nil where there is none.
  func objects(named names: [String]) throws -> [ObjectID?] {
    if names.isEmpty { return [] }
    let questions = names.flatMap { "\($0)\n".utf8 }
    let answers = try git.text(["cat-file", "--buffer", "--batch-check=%(objectname)"], input: questions)
    return answers.split(separator: "\n").map { $0.hasSuffix(" missing") ? nil : ObjectID($0) }
  }

  /// The same commit with another tree and other parents. Its author, committer, times and message keep their bytes, so
  /// that whoever makes the copy gets the same one. A signature would no longer hold, and is left out.
  package func copy(_ commit: ObjectID, withTree tree: ObjectID, parents: [ObjectID]) throws -> ObjectID {
    let lines = try objects.rawCommit(commit).split(separator: 0x0A, omittingEmptySubsequences: false)
    let headers = lines.prefix { !$0.isEmpty }
    let kept = headers.filter { line in
      ["author ", "committer ", "encoding "].contains { line.starts(with: $0.utf8) }
    }
    let links = (["tree \(tree)"] + parents.map { "parent \($0)" }).map { ArraySlice($0.utf8) }
    return try objects.writeRawCommit(
      Array((links + kept + lines.dropFirst(headers.count)).joined(separator: [0x0A])))
  }
}
