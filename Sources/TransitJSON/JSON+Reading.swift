import CJansson
import TransitBase

extension JSON {
  /// Parses one value with Jansson. A key given twice is an error.
  package init(parsing bytes: [UInt8], limit: Int = Limits.requestBytes) throws(TransitError) {
    guard bytes.count <= limit else { throw .requestTooLarge }
    let text = bytes.dropFirst(bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    var error = json_error_t()
    let flags = Int(JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL)
    let root = text.withUnsafeBytes {
      json_loadb($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count, flags, &error)
    }
    guard let root else {
      if json_error_code(&error) == json_error_stack_overflow { throw Self.tooDeep }
      let reason = withUnsafeBytes(of: error.text) { String(utf8: $0.prefix { $0 != 0 }) }
      throw TransitError(
        .invalidInput,
        "The JSON is malformed at line \(error.line), column \(error.column): \(reason.excerpt(200)).",
        remedy: #"Send one object, such as {"displayId": 42}."#)
    }
    defer { json_decref(root) }
    try self.init(root, depth: 1)
  }

  private init(_ value: UnsafeMutablePointer<json_t>, depth: Int) throws(TransitError) {
    switch transit_json_type(value) {
    case JSON_OBJECT:
      guard depth <= Limits.nesting else { throw Self.tooDeep }
      var members: [(key: String, value: JSON)] = []
      var cursor = json_object_iter(value)
      while let member = cursor {
        members.append(
          (
            String(cString: json_object_iter_key(member)),
            try JSON(json_object_iter_value(member), depth: depth + 1)
          ))
        cursor = json_object_iter_next(value, member)
      }
      self = .object(members)
    case JSON_ARRAY:
      guard depth <= Limits.nesting else { throw Self.tooDeep }
      self = .array(
        try (0..<json_array_size(value)).map { index throws(TransitError) in
          try JSON(json_array_get(value, index), depth: depth + 1)
        })
    case JSON_STRING:
      self = .string(
        String(
          utf8: UnsafeRawBufferPointer(start: json_string_value(value), count: json_string_length(value))))
    case JSON_INTEGER: self = .integer(Int(json_integer_value(value)))
    case JSON_REAL: self = .number(json_real_value(value))
    case JSON_TRUE: self = .bool(true)
    case JSON_FALSE: self = .bool(false)
    default: self = .null
    }
  }

  private static let tooDeep = TransitError(
    .invalidInput, "The JSON is nested beyond the limit of \(Limits.nesting).", remedy: "Flatten it.")
}

extension TransitError {
  package static let requestTooLarge = TransitError(
    .invalidInput, "The input is over the limit of \(Limits.spelled(Limits.requestBytes)).",
    remedy: "Keep long text in a file of its own, and link to it.")
}
