/// Text for a person or an agent, in which each advised `Action` stays a value until a front end words it.
///
///     let remedy: Message = "Record it: \(.commit)"
package struct Message: Hashable, Sendable {
  private enum Part: Hashable {
    case text(String)
    case action(Action)
  }

  private var parts: [Part] = []

  package init(_ text: String) { parts = [.text(text)] }

  package func text(wording words: (Action) -> String) -> String {
    parts.map { part in
      switch part {
      case .text(let text): text
      case .action(let action): words(action)
      }
    }.joined()
  }

  package static func + (first: Message, second: Message) -> Message { "\(first)\(second)" }

}

extension Message: ExpressibleByStringInterpolation {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var message = Message("")

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ text: String) { message.parts.append(.text(text)) }

    package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      appendLiteral(value.description)
    }

    package mutating func appendInterpolation(_ action: Action) { message.parts.append(.action(action)) }

    package mutating func appendInterpolation(_ other: Message) { message.parts += other.parts }
  }

  package init(stringLiteral text: String) { self.init(text) }

  package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.message }
}

extension DefaultStringInterpolation {
  /// Without this, a message in a plain string would compile, and print as Swift's dump of its parts.
  @available(*, deprecated, message: "Word the message first, with text(wording:).")
  package mutating func appendInterpolation(_ message: Message) { appendLiteral(String(describing: message)) }
}
