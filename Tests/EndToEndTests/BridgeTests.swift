import Testing

/// Runs the Python tests in `Tests/Bridge`.
@Suite struct BridgeTests {
  @Test(arguments: [
    "test_github_reading", "test_github_writing.SendingTests", "test_github_writing.PublishingTests",
    "test_github_writing.FaultTests", "test_github_writing.TwoCloneTests",
  ])
  func aMockOfGitHubIsKeptInStep(tests: String) throws { try run(tests) }

  @Test(.needsCondaPrograms) func aRealGiteaIsKeptInStep() throws { try run("test_gitea") }

  private func run(_ tests: String) throws {
    let result = try Sandbox().attempt(
      """
      \(CondaPrograms.onPath)
      PYTHONPATH="$SOURCE/Tests/Bridge" "$SOURCE/.build/clients/github/bin/python" -B -m unittest \(tests)
      """)
    #expect(result.status == 0, "\(result.errors)")
  }
}
