import TransitBase
import TransitSystem

/// The calls that one command or request makes, for a front end that reports on them together.
package final class ServiceClient {
  package var service: Service
  package private(set) var warnings: [Message] = []
  /// Oldest first.
  package private(set) var commits: [String] = []
  /// The folder of the tracker that the last write went to.
  package private(set) var writtenTo: String?
  package private(set) var automaticSyncs: [DetachedProcess] = []

  package init(of service: Service) { self.service = service }

  /// Makes a call, keeps what came with its result, and throws its refusal.
  package func ask<Value>(_ call: (Service) throws -> Reply<Value>) throws -> Value {
    let reply = try call(service)
    warnings = (warnings + reply.warnings).uniqued()
    writtenTo = reply.aftermath.folder ?? writtenTo
    commits += reply.aftermath.commits
    if let sync = reply.aftermath.automaticSync { automaticSyncs.append(sync) }
    return try reply.result.get()
  }
}
