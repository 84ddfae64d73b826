extension String {
  /// The longest start that fits in `limit` cells.
  func fitting(_ limit: Int) -> String {
    isASCII ? String(utf8: utf8.prefix(limit)) : String(self[...].fitting(limit))
  }

  /// Lines of at most `limit` cells, broken at spaces where there are any. Past `maximum` lines, the last takes the rest.
  package func wrapped(to limit: Int, maximum: Int = .max) -> [String] {
    guard isASCII else { return self[...].wrapped(to: limit, maximum: maximum) { String($0) } }
    return withBytes {
      $0[...].wrapped(to: limit, maximum: maximum) { String(utf8: UnsafeRawBufferPointer(rebasing: $0)) }
    }
  }
}

/// What wrapping needs to know of a piece of text. A byte serves for ASCII, and is many times faster than a character.
private protocol Glyph: Equatable {
  var cells: Int { get }
  init(ascii: Unicode.Scalar)
}

extension UInt8: Glyph {
  fileprivate var cells: Int { 1 }
}

extension Character: Glyph {
  fileprivate init(ascii: Unicode.Scalar) { self.init(ascii) }
}

extension BidirectionalCollection where Element: Glyph, SubSequence == Self {
  fileprivate func fitting(_ limit: Int) -> Self {
    var used = 0
    return prefix {
      used += $0.cells
      return used <= limit
    }
  }

  fileprivate func wrapped(to limit: Int, maximum: Int, spell: (Self) -> String) -> [String] {
    let space = Element(ascii: " ")
    var lines = [String]()
    var rest = self
    lines.reserveCapacity(4)
    repeat {
      var line = lines.count + 1 == maximum ? rest : rest.fitting(limit)
      if line.isEmpty { line = rest.prefix(1) }
      if line.endIndex < rest.endIndex, rest[line.endIndex] != space, let end = line.lastBreak {
        line = line[..<end]
      }
      rest = rest[line.endIndex...].drop { $0 == space }
      while line.last == space { line = line.dropLast() }
      lines.append(spell(line))
    } while !rest.isEmpty
    return lines
  }

  /// Just after the last space or wide character that follows some text; failing that, a hyphen or slash.
  private var lastBreak: Index? {
    let space = Element(ascii: " ")
    let hyphen = Element(ascii: "-")
    let slash = Element(ascii: "/")
    let text = drop { $0 == space || $0 == hyphen || $0 == slash }
    return (text.lastIndex { $0 == space || $0.cells == 2 } ?? text.lastIndex { $0 == hyphen || $0 == slash })
      .map(index(after:))
  }
}
