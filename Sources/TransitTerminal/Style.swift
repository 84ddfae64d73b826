import TransitBase
import TransitSystem

package struct Style: Equatable, Sendable, BitwiseCopyable {
  package enum Ink: Equatable, Sendable, BitwiseCopyable {
    /// The terminal's own colours, which its theme keeps readable.
    case red, green, yellow, blue, magenta, cyan
    case exact(Color)
  }

  package static let plain = Style()
  package static let bold = Style(isBold: true)
  package static let dim = Style(isDim: true)

  package var ink: Ink?
  package var isBold: Bool
  package var isDim: Bool
  package var isStruck: Bool
  package var isInverse: Bool
  package var isItalic = false

  package init(
    _ ink: Ink? = nil, isBold: Bool = false, isDim: Bool = false, isStruck: Bool = false,
    isInverse: Bool = false
  ) {
    self.ink = ink
    self.isBold = isBold
    self.isDim = isDim
    self.isStruck = isStruck
    self.isInverse = isInverse
  }

  /// The sequence that turns the style on; empty if there is nothing to turn on.
  func escape(for support: ColorSupport) -> String {
    guard support != .none, self != .plain else { return "" }
    let attributes = [(isBold, "1"), (isDim, "2"), (isItalic, "3"), (isInverse, "7"), (isStruck, "9")]
    let codes = attributes.map { $0 ? $1 : nil } + [ink?.code(for: support)]
    return "\u{1B}[" + codes.compactMap { $0 }.joined(separator: ";") + "m"
  }
}

extension Style.Ink {
  fileprivate func code(for support: ColorSupport) -> String {
    switch self {
    case .red: return "31"
    case .green: return "32"
    case .yellow: return "33"
    case .blue: return "34"
    case .magenta: return "35"
    case .cyan: return "36"
    case .exact(let color):
      let channels = [color.red, color.green, color.blue].map(Int.init)
      if support == .trueColor { return "38;2;" + channels.map(String.init).joined(separator: ";") }
      // The 256-colour cube's levels are 0, then 95 to 255 in steps of 40.
      return "38;5;\(16 + channels.reduce(0) { $0 * 6 + ($1 < 48 ? 0 : max(1, ($1 - 35) / 40)) })"
    }
  }
}

package enum ColorSupport: Sendable {
  case none, indexed, trueColor

  package init(of stream: StandardStream) {
    if !stream.isTerminal || ThisProcess.variable("NO_COLOR") != nil || ThisProcess.variable("TERM") == "dumb"
    {
      self = .none
    } else {
      self = ["truecolor", "24bit"].contains(ThisProcess.variable("COLORTERM")) ? .trueColor : .indexed
    }
  }
}
