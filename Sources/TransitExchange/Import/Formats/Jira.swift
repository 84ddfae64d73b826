import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  /// Jira translates its export. The lists hold its German, French, Spanish and Portuguese words, and
  /// the English ones that the usual names lack or rank too low.
  static let jira = Dialect(
    container: .table, headerSigns: Jira.keyTitles.map { [$0] },
    columns: [
      .id: Jira.keyTitles,
      .name: ["Summary", "Zusammenfassung", "Résumé", "Resumen", "Resumo"],
      .description: ["Description", "Beschreibung", "Descripción", "Descrição"],
      .status: ["Status", "État", "Estado"],
      .category: ["Statuskategorie", "Catégorie d'état", "Categoría de estado", "Categoria do status"],
      .resolution: ["Lösung", "Résolution", "Resolución", "Resolução"],
      .type: [
        "Issue Type", "Work type", "Vorgangstyp", "Type de ticket", "Tipo de Incidencia", "Tipo de item",
      ],
      .project: ["Project name", "Projektname", "Nom du projet", "Nombre del proyecto", "Nome do projeto"],
      .created: ["Erstellt", "Création", "Creada", "Criado"],
      .updated: ["Aktualisiert", "Mise à jour", "Actualizada", "Atualizado(a)", "Atualizado"],
      .changed: [
        "Status Category Changed", "Statuskategorie geändert", "Catégorie d'état modifiée",
        "Categoría de estado cambiada", "Categoria do status alterada",
      ],
      .completed: ["Erledigt", "Résolu", "Resuelta", "Resolvido"],
      .comments: ["Kommentar", "Commentaire", "Comentario", "Comentário"],
      .plan(.priority): ["Priorität", "Priorité", "Prioridad", "Prioridade"],
      .plan(.labels): ["Stichwörter", "Étiquettes", "Etiquetas", "Categorias", "Rótulos"],
      .plan(.assignee): [
        "Zugewiesene Person", "Bearbeiter", "Personne assignée", "Responsable", "Persona asignada",
        "Responsável",
      ],
      .plan(.due): ["Fälligkeitsdatum", "Date d'échéance", "Fecha de vencimiento", "Data limite"],
      .plan(.milestone): [
        "Fix versions", "Fix Version/s", "Lösungsversionen", "Versions corrigées", "Versiones corregidas",
        "Versões corrigidas",
      ],
      .plan(.parent): [
        "Parent key", "Parent", "Parent id", "Custom field (Epic Link)", "Übergeordnet", "Clé parent",
        "Clave principal", "Principal", "Chave pai", "Pai",
      ],
    ],
    roleOfOtherColumn: Jira.role(ofLinkColumn:),
    statuses: [
      .idea: [
        "Zu erledigen", "Aufgaben", "Offen", "À faire", "A faire", "Ouvert", "Por hacer", "Tareas por hacer",
        "Abierta",
        "Tarefas pendentes", "Itens Pendentes", "A fazer", "Aberto",
      ],
      .inProgress: ["In Arbeit", "Wird ausgeführt", "En cours", "En curso", "Em andamento"],
      .readyForReview: [
        "Wird überprüft", "En revue", "Revue en cours", "En revisión", "Em análise", "Em revisão",
      ],
      .done: [
        "Fertig", "Erledigt", "Geschlossen", "Terminé", "Terminé(e)", "Fermée", "Listo", "Finalizada",
        "Cerrada",
        "Concluído", "Itens concluídos", "Fechado",
      ],
      .abandoned: [
        "Cannot Reproduce", "Declined", "Wird nicht erledigt", "Duplikat", "Ne sera pas fait", "Doublon",
        "Annulé",
        "No se hará", "Duplicado", "Cancelado", "Não será feito",
      ],
    ],
    types: [
      .bug: ["Fehler", "Bogue", "Error", "Erro"],
      .feature: ["Récit", "Épopée", "Historia", "História", "Épico"],
      .chore: ["Aufgabe", "Unteraufgabe", "Tâche", "Sous-tâche", "Tarea", "Subtarea", "Tarefa", "Subtarefa"],
    ],
    priorities: [
      .high: ["Hoch", "Höchste", "Haute", "La plus haute", "Alta", "Más alta", "Mais alta"],
      .medium: ["Mittel", "Moyenne", "Media", "Média"],
      .low: ["Niedrig", "Niedrigste", "Basse", "La plus basse", "Baja", "Más baja", "Baixa", "Mais baixa"],
    ],
    hasUniqueIDs: true, adapt: Jira.adapt)
}

private enum Jira {
  static let keyTitles = [
    "Issue key", "Work item key", "Vorgangsschlüssel", "Clé de ticket", "Clave de incidencia",
    "Chave da item",
    "Chave do item",
  ]
  /// The number by which a subtask names its parent.
  static let numberTitles = [
    "Issue id", "Work item id", "Vorgangs-ID", "ID de ticket", "ID de la incidencia", "ID da item",
    "ID do item",
  ]
  static let inwardWords = ["inward", "eingehend", "innen", "entrant", "intern", "entrada"]
  static let outwardWords = ["outward", "ausgehend", "aussen", "sortant", "saliente", "saída", "extern"]

  /// An inward link of the kind Blocks names a blocker. The kind's name is not translated.
  static func role(ofLinkColumn title: String) -> Role? {
    let text = title.folded
    guard text.hasSuffix("(blocks)") else { return nil }
    if inwardWords.contains(where: { text.contains($0) }) { return .plan(.blockedBy) }
    return outwardWords.contains { text.contains($0) } ? .blocks : nil
  }

  static func adapt(_ source: inout Source) {
    let people = namesOfAccounts(in: source.records)
    let numberTitle = source.keys.first { numberTitles.map(\.plainName).contains($0.plainName) }
    source.changeEach { record in
      record.aliases = numberTitle.flatMap { record[$0] }.map { [$0.plainText] } ?? []
      record.transform(.comments) { .array($0.elements.map { comment(in: $0, people: people) }) }
    }
  }

  /// A cell is `date;author;text`.
  static func comment(in cell: JSON, people: [String: String]) -> JSON {
    guard let (time, rest) = cell.plainText.cut(at: ";"), let (author, text) = rest.cut(at: ";"),
      ForeignDate(time).isDate
    else { return cell }
    return JSON(comment: text, by: people[author] ?? author, at: time)
  }

  /// Comments have only their authors' account IDs. A column such as Reporter is followed by one with its ID.
  static func namesOfAccounts(in records: [Record]) -> [String: String] {
    var names: [String: String] = [:]
    for fields in records.lazy.map(\.fields) {
      for (person, account) in zip(fields, fields.dropFirst()) {
        guard let id = account.value.string, isAccountID(id), names[id] == nil,
          let name = person.value.string,
          // The watchers' names all come before their IDs, so there the neighbour is someone else.
          !isAccountID(name), fields.count(where: { $0.key == account.key }) == 1
        else { continue }
        names[id] = name
      }
    }
    return names
  }

  static func isAccountID(_ text: String) -> Bool {
    text.utf8.count >= 24 && text.allSatisfy { $0.isHexDigit || $0 == ":" || $0 == "-" }
  }
}
