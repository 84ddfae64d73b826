import TransitAPI
import TransitBase
import TransitHTML
import TransitJSON
import TransitModel

/// The Model Context Protocol's methods, in both its eras: with a handshake, and with a version on each request.
struct Methods {
  private static let modernVersion = "2026-07-28"
  /// Newest first.
  private static let legacyVersions = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
  private static let prefix = "io.modelcontextprotocol/"
  private static let identity: JSON = [
    "name": "transit", "title": "Transit", "version": .string(Product.version),
  ]
  private static let uncached: JSON = ["ttlMs": .integer(0), "cacheScope": "private"]
  private static let introduction: JSON = [
    "capabilities": ["tools": [:], "resources": [:], "extensions": .object([(prefix + "ui", [:])])],
    "instructions": """
    Transit tracks tasks in this git repository. Name a task by displayId (42 for T-42) or taskId. Before working on one, claim it \
    under a name that no other worker uses: claim_task, or next_tasks with claimAs. Hand work back with update_task_status: \
    ready-for-implementation for a finished spec, ready-for-review for finished code. Claim again every hour, and release_task if you stop early. Only a person sets done. \
    To overwrite no change that you have not seen, pass a task's revision as expectedRevision. In another \
    worktree of the repository, pass its absolute path as directory. Days are YYYY-MM-DD. To save tokens, name the keys that you need of each task in fields.
    """,
  ]

  private let tools: ToolRunner
  private var negotiated: String?

  init(tools: ToolRunner) { self.tools = tools }

  var acceptsBatches: Bool { negotiated == "2025-03-26" }

  mutating func call(_ method: String, _ parameters: JSON) throws(RPCError) -> JSON {
    guard parameters.members != nil || parameters.isNull else {
      throw RPCError(.invalidParameters, "Expected params to be an object.")
    }
    if method == "initialize" { return try initialize(parameters) }
    guard let version = parameters["_meta"]?[Self.prefix + "protocolVersion"] else {
      if method == "ping" { return [:] }
      guard negotiated != nil else {
        throw RPCError(
          .invalidParameters, "Send initialize first, or name \(Self.prefix)protocolVersion in _meta.")
      }
      return try answer(method, parameters, isModern: false)
    }
    guard version.string == Self.modernVersion else {
      throw RPCError(
        .unsupportedVersion, "Unsupported protocol version.",
        data: ["supported": .array([.string(Self.modernVersion)]), "requested": version])
    }
    guard parameters["_meta"]?[Self.prefix + "clientCapabilities"]?.members != nil else {
      throw RPCError(.invalidParameters, "\(Self.prefix)clientCapabilities is missing from _meta.")
    }
    let result = try answer(method, parameters, isModern: true)
    let meta = (result["_meta"] ?? [:]).adding(.object([(Self.prefix + "serverInfo", Self.identity)]))
    return result.removing("_meta").adding(["resultType": "complete", "_meta": meta])
  }

  private mutating func initialize(_ parameters: JSON) throws(RPCError) -> JSON {
    guard let asked = parameters["protocolVersion"]?.string else {
      throw RPCError(.invalidParameters, "protocolVersion is missing.")
    }
    negotiated = Self.legacyVersions.contains(asked) ? asked : Self.legacyVersions[0]
    return Self.introduction.adding(["protocolVersion": JSON(negotiated), "serverInfo": Self.identity])
  }

  private func answer(_ method: String, _ parameters: JSON, isModern: Bool) throws(RPCError) -> JSON {
    func list(_ key: String, _ items: [JSON]) throws(RPCError) -> JSON {
      guard parameters["cursor"]?.isNull != false else {
        throw RPCError(.invalidParameters, "Unknown cursor: the list has one page.")
      }
      return JSON.object([(key, .array(items))]).adding(Self.uncached)
    }
    switch method {
    case "server/discover" where isModern:
      return Self.introduction.adding(Self.uncached).adding([
        "supportedVersions": .array([.string(Self.modernVersion)])
      ])
    case "tools/list": return try list("tools", Operation.all.map { Tool($0).description })
    case "tools/call":
      do {
        return tools.call(
          Tool(try Operation.named(parameters["name"]?.string ?? "")), with: parameters["arguments"] ?? .null)
      } catch {
        throw RPCError(.invalidParameters, error.message.toolText)
      }
    case "resources/list":
      return try list(
        "resources",
        AppView.allCases.map {
          resource($0).adding(["name": .string($0.rawValue), "title": .string($0.title)])
        })
    case "resources/templates/list": return try list("resourceTemplates", [])
    case "resources/read":
      guard let view = AppView.allCases.first(where: { $0.uri == parameters["uri"]?.string }) else {
        throw RPCError(
          isModern ? .invalidParameters : .missingResource,
          "Unknown resource. Use \(AppView.allCases.map(\.uri).listed("or")).")
      }
      return Self.uncached.adding(["contents": .array([resource(view).adding(["text": .string(view.html)])])])
    default: throw RPCError(.unknownMethod, "Unknown method \(method.quoted).")
    }
  }

  private func resource(_ view: AppView) -> JSON {
    [
      "uri": .string(view.uri), "mimeType": "text/html;profile=mcp-app",
      "_meta": ["ui": ["prefersBorder": .bool(false)]],
    ]
  }
}
