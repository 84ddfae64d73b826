import TestSupport
import Testing

/// Runs the Python tests in `Tests/Clients`, each with a client that is not ours. `make test` installs those.
@Suite struct ClientTests {
  @Test(arguments: [
    ("mcp1", "test_tools"), ("mcp2", "test_tools"), ("mcp2", "test_protocol"), ("browser", "test_views"),
  ])
  func anOutsideClientIsServed(environment: String, module: String) throws {
    let python = "\(Baseline.repository)/.build/clients/\(environment)/bin/python"
    let result = try Sandbox().attempt(
      "PYTHONPATH='\(Baseline.repository)/Tests/Clients' '\(python)' -B -m unittest \(module)")
    #expect(result.status == 0, "\(result.errors)")
  }
}
