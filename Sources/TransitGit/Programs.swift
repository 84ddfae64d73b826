import TransitSystem

/// How git and Transit's own further processes are started. A test that runs in-process gives its own.
package struct Programs: Sendable {
  /// Changes to this process's variables; nil removes one.
  package var variables: [String: String?] = [:]
  /// The program to start as Transit, if that is not the one that is running.
  package var transit: String?

  package init() {}

  /// A command of Transit's, in a session of its own, where a kill of this process's group does not reach it.
  package func command(_ arguments: [String]) -> Subprocess {
    Subprocess([transit ?? ThisProcess.executable] + arguments, environment: variables, ownSession: true)
  }

  /// The same for a helper, which must be this very build even if Transit has been upgraded since it began.
  func helper(_ job: Helper, _ arguments: [String]) -> Subprocess {
    let command = [transit ?? ThisProcess.sameProgram, job.rawValue] + arguments
    return Subprocess(command, environment: variables, ownSession: true)
  }
}
