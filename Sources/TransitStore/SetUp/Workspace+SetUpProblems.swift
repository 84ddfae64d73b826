import TransitBase

extension Workspace {
  /// What is wrong with the parts of the set-up that stay inside this clone.
  package func localSetUpProblems() throws -> [SetUpProblem] {
    let problems = try [
      MergeDriverSetting(workspace: self).settingProblem(),
      MergeDriverSetting(workspace: self).attributeProblem(),
      identityProblem(),
      linkProblem,
      PreCommitHook(of: self).problem(),
    ]
    return problems.compactMap { $0 }
  }

  private func identityProblem() throws -> SetUpProblem? {
    guard try repository().identity() == nil else { return nil }
    return SetUpProblem(
      .identity, "Git does not know your name and email address, so changes are not committed.",
      remedy: Self.identityAdvice)
  }

  private var linkProblem: SetUpProblem? {
    guard let ownBranch, ownBranch.link == nil, site != ownBranch.tree.top else { return nil }
    let link = environment.display(LiveLink(at: site).path)
    return SetUpProblem(
      .link, "\(link) could not be made into a link to the tasks' files.",
      remedy: "Move away whatever has that name, and make sure that you own its folder and can write there.")
  }
}
