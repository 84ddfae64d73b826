import Synchronization
import TransitBase

/// Warnings in the order in which they came, each once.
package final class WarningList: Sendable {
  private let state = Mutex((ordered: [Message](), seen: Set<Message>()))
  private let passOn: @Sendable (Message) -> Void

  /// - Parameter passOn: Told of each new one at once.
  package init(passingOnTo passOn: @escaping @Sendable (Message) -> Void) { self.passOn = passOn }

  var all: [Message] { state.withLock { $0.ordered } }

  func keep(first count: Int) {
    state.withLock { state in
      state.seen.subtract(state.ordered.dropFirst(count))
      state.ordered = Array(state.ordered.prefix(count))
    }
  }

  package func add(_ warning: Message) {
    let isNew = state.withLock { state in
      guard state.seen.insert(warning).inserted else { return false }
      state.ordered.append(warning)
      return true
    }
    if isNew { passOn(warning) }
  }
}
