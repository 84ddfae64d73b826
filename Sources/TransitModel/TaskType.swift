import TransitBase

package enum TaskType: String, Keyword, BitwiseCopyable {
  case bug, feature, chore, research, documentation

  package static let noun = "type"
  package static let refusalCode = TransitError.Code.invalidType
  package static let standard = TaskType.feature
}
