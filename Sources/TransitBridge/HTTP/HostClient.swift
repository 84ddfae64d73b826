import TransitBase
import TransitGit
import TransitJSON
import TransitStore
import TransitSystem

/// Calls a repository's API, one request at a time, and keeps to the host's limits.
final class HostClient {
  /// How many times the setting `timeout` a host may take, since GitHub works on a request for up to ten seconds.
  private static let patienceFactor = 3
  private static let mostReadRetries = 2
  private static let mostRedirects = 3

  let bridge: Bridge
  /// The longest that a request can be on its way, in milliseconds.
  let patience: Int
  private(set) var writeCount = 0
  private let workspace: Workspace
  private let credential: Credential?
  private let curl: Curl
  private let parameters: HostParameters
  private var repositoryAddress: WebAddress
  /// The host's time less `Clock.uptime`. It is the one clock that all clones share.
  private var clockOffset = Clock.millisecondsSince1970 - Clock.uptime
  private var nextWrite = 0
  private var limitCount = 0

  init(for bridge: Bridge, parameters: HostParameters, in workspace: Workspace) throws {
    self.bridge = bridge
    self.parameters = parameters
    self.workspace = workspace
    patience = try workspace.settings().timeout() * Self.patienceFactor
    credential = try Credential.find(for: bridge, git: workspace.repository().git)
    curl = Curl(
      headers: parameters.headers + (credential.map { ["Authorization: " + $0.authorization] } ?? []),
      patience: patience, programs: workspace.environment.programs)
    repositoryAddress = bridge.api.appending("repos/" + bridge.repository)
  }

  var now: Timestamp { time(atUptime: Clock.uptime) }

  func time(atUptime uptime: Int) -> Timestamp { Timestamp(milliseconds: uptime + clockOffset) }

  func requireCredential() throws {
    guard credential == nil else { return }
    throw TransitError(
      .remoteRefused, "There is no token for \(bridge.host), so nothing can be sent.",
      remedy: Credential.remedy(for: bridge))
  }

  /// - Parameter path: Below the repository's address.
  func read(_ path: String, query: String? = nil) throws -> Response {
    var faultCount = 0
    while true {
      do {
        if let response = try request("GET", repositoryAddress.appending(path, query: query)) {
          return response
        }
      } catch let refusal as Refusal where refusal.isFault && faultCount < Self.mostReadRetries {
        faultCount += 1
        Clock.sleep(milliseconds: faultCount * 500)
      } catch let failure as Curl.Failure {
        throw unreachable(failure)
      }
    }
  }

  /// Reads a list that every repository has. A refusal is then about the repository, and ends the run.
  func readRepositoryList(_ path: String, query: String) throws -> Response {
    var redirectCount = 0
    while true {
      do {
        return try read(path, query: query)
      } catch let refusal as Refusal {
        redirectCount += 1
        guard refusal.isRedirect, redirectCount <= Self.mostRedirects else { throw stop(for: refusal) }
        try follow(refusal, from: path)
      }
    }
  }

  /// Hosts ask for time between writes. Waiting before the issue is read keeps that reading fresh.
  func awaitTurnToWrite() { Clock.sleep(milliseconds: max(0, nextWrite - Clock.uptime)) }

  /// It is never sent twice, since the first may have been carried out.
  func write(_ method: String, _ path: String, _ body: JSON, under lease: Lease) throws -> JSON {
    awaitTurnToWrite()
    writeCount += 1
    defer { nextWrite = Clock.uptime + parameters.writeSpacing }
    do {
      let response = try lease.covering { try request(method, repositoryAddress.appending(path), body: body) }
      guard let response else { throw WriteDelayed() }
      return try json(in: response)
    } catch let failure as Curl.Failure {
      throw unreachable(failure)
    }
  }

  func json(in response: Response) throws -> JSON {
    do {
      return try JSON(parsing: response.body, limit: Limits.hostReplyBytes)
    } catch {
      throw TransitError(unexpectedReplyFrom: bridge)
    }
  }

  /// What ends a run, where a refusal cannot be worked around.
  func stop(for refusal: Refusal) -> TransitError {
    let cause = "\(bridge.name) answered \(refusal.summary)."
    guard !refusal.isFault else { return TransitError(.remoteUnreachable, cause, remedy: "Try again later.") }
    return TransitError(
      .remoteRefused, cause,
      remedy: "Check the address, and that the repository has issues turned on. "
        + (credential.map { "The token from \($0.source) must be allowed to read them." }
          ?? "No token was found. " + Credential.remedy(for: bridge)))
  }

  /// Nil after a rate limit has been waited out.
  private func request(_ method: String, _ address: WebAddress, body: JSON? = nil) throws -> Response? {
    let response = try curl.request(method, address, body: body)
    if let date = response.time(in: "date") { clockOffset = date.milliseconds - Clock.uptime }
    // A write that met a fault may have been carried out, whatever wait the answer asks for.
    let mayRepeat = method == "GET" || response.status < 500
    if mayRepeat, let limit = RateLimit(in: response, at: now, earlierCount: limitCount) {
      try waitOut(limit)
      return nil
    }
    // Reads may go through while writes are limited.
    if method != "GET" || writeCount == 0 { limitCount = 0 }
    if (200..<300).contains(response.status) { return response }
    guard response.status != 401 else {
      throw TransitError(
        .remoteRefused,
        credential.map { "\(bridge.host) does not accept the token from \($0.source)." }
          ?? "\(bridge.host) requires a token, but none was found.", remedy: Credential.remedy(for: bridge))
    }
    throw Refusal(
      status: response.status, complaint: shown(response.complaint), location: response["location"])
  }

  private func waitOut(_ limit: RateLimit) throws {
    limitCount += 1
    guard limit.waitSeconds <= RateLimit.longestWaitSeconds, limitCount <= RateLimit.mostWaits else {
      let end = workspace.environment.zone.dayAndTime(
        of: Timestamp(seconds: now.seconds + limit.waitSeconds + 59))
      throw TransitError(
        .rateLimited,
        "\(bridge.host) has reached its rate limit until \(end). The work done so far is saved.",
        remedy: "Run the command again after that time, and it continues where it stopped."
          + (credential == nil ? " With a token, the limit is far higher." : ""))
    }
    workspace.warn(
      "\(bridge.host) limits the rate of requests. Waiting \(limit.waitSeconds.counting("second")).")
    for second in 0..<limit.waitSeconds {
      workspace.environment.reportProgress("Waiting", second, limit.waitSeconds)
      Clock.sleep(milliseconds: 1000)
    }
  }

  /// A renamed repository answers from its new address. The token never follows to another host.
  private func follow(_ redirect: Refusal, from path: String) throws {
    guard var target = redirect.location.flatMap(repositoryAddress.resolving),
      target.origin == repositoryAddress.origin, target.path.hasSuffix("/" + path)
    else {
      throw TransitError(
        .remoteRefused,
        "\(bridge.name) redirects to \(shown(redirect.location ?? "").quoted), where the token is not sent.",
        remedy:
          "If the repository has moved there, add a bridge to the new address, and remove this one: \(.removeBridge(bridge.name))"
      )
    }
    target.path.removeLast(path.count + 1)
    target.query = nil
    repositoryAddress = target
    workspace.warn(
      "\(bridge.name) has been renamed. Add a bridge with its new name, and remove this one: \(.removeBridge(bridge.name))"
    )
  }

  private func unreachable(_ failure: Curl.Failure) -> TransitError {
    TransitError(
      .remoteUnreachable, "\(bridge.host) did not answer: \(shown(failure.reason)).",
      remedy:
        "Run the command again; nothing will be duplicated. For a slow host: \(.changeSetting("timeout", to: "SECONDS"))"
    )
  }

  private func shown(_ text: String) -> String { (credential?.hiding(in: text) ?? text).excerpt(300) }
}

extension TransitError {
  init(unexpectedReplyFrom bridge: Bridge) {
    self.init(
      .remoteRefused, "\(bridge.apiURL) did not answer as a \(bridge.kind.rawValue) API does.",
      remedy: "Check the bridge's address and its kind.")
  }
}
