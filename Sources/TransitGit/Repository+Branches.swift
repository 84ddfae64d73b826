extension Repository {
  package struct Branch {
    /// `main`, or `origin/main`.
    package let name: String
    package let isCurrent: Bool
    package let isRemote: Bool
    package let tip: ObjectID
  }

  /// Local and remote-tracking branches, and those kept under any further prefix: as far as they are in `branchScope`.
  package func branches(alsoUnder prefixes: [String] = []) throws -> [Branch] {
    try branchScope.map(branches(matching:)) ?? allBranches(alsoUnder: prefixes)
  }

  /// The same, whatever the scope.
  package func allBranches(alsoUnder prefixes: [String] = []) throws -> [Branch] {
    try branches(matching: ["refs/heads", "refs/remotes"] + prefixes)
  }

  /// Local and remote-tracking ones, as whole refs.
  package func branchNames(containing commit: ObjectID) throws -> [String] {
    try git.text([
      "for-each-ref", "--format=%(refname)", "--contains", commit.description, "refs/heads", "refs/remotes",
    ])
    .split(separator: "\n").map(String.init)
  }

  private func branches(matching patterns: [String]) throws -> [Branch] {
    let format = "--format=%(if)%(symref)%(then)%(else)%(HEAD)%(objectname) %(refname:lstrip=1)%(end)"
    return try git.text(["for-each-ref", format] + patterns).split(
      separator: "\n"
    ).map {
      line in
      let tip = line.dropFirst().prefix { $0 != " " }
      let ref = line.dropFirst(tip.count + 2)
      return Branch(
        name: String(ref.drop { $0 != "/" }.dropFirst()), isCurrent: line.hasPrefix("*"),
        isRemote: ref.hasPrefix("remotes/"), tip: ObjectID(tip))
    }
  }

  /// What each branch has at a path, where it has something.
  package func objects(at path: String, on branches: [Branch]) throws -> [(branch: Branch, id: ObjectID)] {
    try objects(at: [path], on: branches).map { ($0.branch, $0.id) }
  }

  package func objects(at paths: [String], on branches: [Branch]) throws -> [(
    branch: Branch, path: String, id: ObjectID
  )] {
    let places = branches.flatMap { branch in paths.map { (branch: branch, path: $0) } }
    let ids = try objects(named: places.map { "\($0.branch.tip):\($0.path)" })
    return zip(places, ids).compactMap { place, id in id.map { (place.branch, place.path, $0) } }
  }

  /// The top of each work tree, as git has it on record.
  package func workTrees() throws -> [String] {
    try git.text(["worktree", "list", "--porcelain"]).split(separator: "\n").filter {
      $0.hasPrefix("worktree ")
    }.map { String($0.dropFirst("worktree ".count)) }
  }
}

extension Repository.Branch {
  package init(detachedAt commit: ObjectID) {
    self.init(name: "HEAD", isCurrent: true, isRemote: false, tip: commit)
  }
}
