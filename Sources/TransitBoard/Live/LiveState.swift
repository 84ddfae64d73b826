import TransitBase
import TransitModel
import TransitTerminal

/// Everything on the screen, and how input changes it.
struct LiveState {
  enum Page: Equatable {
    case board, help, filter, settings, older
    case detail(UUID)
  }

  enum StrayTyping { case none, possible, certain }

  private(set) var data = LiveData()
  var size = (columns: 80, rows: 24) { didSet { fitColumns() } }
  var columns = Columns()
  var page = Page.board { didSet { cursor = 0 } }
  /// The chosen row of a list, or how far a text is scrolled.
  var cursor = 0
  /// The row of the list of older tasks from which the open task was chosen.
  var olderRow: Int?
  /// That list, the latest first. It is sorted only while it is in use.
  var olderTasks: [TaskSummary] = []
  var showsHistory = false
  /// Lies over the page.
  var form: Form?
  var picker: Picker?
  var strayTyping = StrayTyping.none
  /// What the pickers have offered for each field in this run.
  var offeredValues: [Plan.Field: [String]] = [:]
  /// Forms whose saving failed while another was open.
  private var refusedForms: [Form] = []
  /// A task is wanted once the project that is being made exists.
  var addsTaskNext = false
  var chosenProjects: Set<String> = [] { didSet { refilter() } }
  private(set) var query = BoardQuery()
  /// Nil for the board's own order.
  var sorting: TaskSorting? { didSet { show(columns.board) } }
  var showsPreview = false { didSet { fitColumns() } }
  /// The selected task in full, or why it could not be read.
  var preview: (task: UUID, sheet: Result<TaskSheet, TransitError>)?
  var isSearching = false
  var notice: (text: String, style: Style)?
  /// How many new tasks are on their way. Each will take the selection.
  var addsUnderWay = 0
  /// The selected task went away, so the next key may be meant for it.
  var hasLostSelection = false

  init(size: (columns: Int, rows: Int), data: LiveData, chosenProjects: Set<String> = []) {
    self.size = size
    self.chosenProjects = chosenProjects
    fitColumns()
    update(data)
    columns.open()
  }

  var openTask: UUID? {
    if case .detail(let uuid) = page { uuid } else { nil }
  }

  /// The task that must be read before the preview can be drawn.
  var taskAwaitingPreview: TaskSummary? {
    showsPreview && page == .board ? columns.selected.flatMap { $0.uuid == preview?.task ? nil : $0 } : nil
  }

  mutating func update(_ newData: LiveData) {
    if let task = columns.selected, !newData.tasks.contains(where: { $0.uuid == task.uuid }) {
      hasLostSelection = true
      notice = ("\(task.handle) is gone. " + (newData.problems.first ?? ""), Style(.yellow))
    }
    data = newData
    preview = nil
    query.read(in: data)
    if openTask != nil, data.sheet == nil { page = .board }
    refilter()
  }

  mutating func anticipate(_ request: Request, at now: Timestamp) {
    data.anticipate(request, at: now)
    refilter()
  }

  mutating func open(_ sheet: TaskSheet) {
    olderRow = page == .older ? cursor : nil
    showsHistory = false
    data.history = nil
    data.sheet = sheet
    page = .detail(sheet.task.uuid)
  }

  /// Closes the form, and opens one that was refused meanwhile.
  mutating func takeForm() -> Form? {
    guard let current = form else { return nil }
    form = refusedForms.popLast()
    return current
  }

  mutating func reopen(_ refused: Form) {
    if form == nil { form = refused } else { refusedForms.append(refused) }
  }

  mutating func offerTaskInNewProject() {
    if addsTaskNext, form == nil, !data.projects.active.isEmpty { form = newTaskForm() }
    addsTaskNext = false
  }

  mutating func report(_ error: TransitError) { notice = (error.message.boardText, Style(.red)) }

  mutating func reveal(added uuid: UUID) {
    if columns.select(uuid) { return }
    clearFilters()
    _ = columns.select(uuid)
  }

  mutating func clearFilters() {
    query = BoardQuery()
    chosenProjects = []
  }

  /// Takes a saved view's query and order, or the command line's.
  mutating func use(query text: String, sort: String?) throws {
    sorting = try sort.map(TaskSorting.init(typed:))
    query = BoardQuery()
    editQuery { $0 = TextField(text) }
  }

  mutating func handle(_ event: InputEvent) -> Effect? {
    if event == .control("c") || event == .escape, form?.isTouched == true {
      form?.isTouched = false
      notice = (
        "What you typed is not saved. Press \(event == .escape ? "esc again to discard it" : "ctrl-c again to quit").",
        Style(.yellow)
      )
      return nil
    }
    if event == .control("c") { return .quit }
    if event == .control("z") { return .suspend }
    notice = nil
    defer { hasLostSelection = false }
    if form != nil { return handleForm(event) }
    if isStrayTyping(event) { return nil }
    if picker != nil { return handlePicker(event) }
    if isSearching { return handleSearch(event) }
    switch page {
    case .board: return handleBoard(event)
    case .detail: return handleDetail(event)
    case .filter: return handleFilter(event)
    case .older: return handleOlder(event)
    case .settings: return handleSettings(event)
    case .help:
      scroll(by: event, limit: Self.help.count - bodyHeight)
      return nil
    }
  }

  func newTaskForm() -> Form {
    .newTask(
      projects: data.projects.active,
      preferring: chosenProjects.count == 1 ? chosenProjects.first : columns.selected?.project)
  }

  private mutating func handleForm(_ event: InputEvent) -> Effect? {
    if event == .escape {
      _ = takeForm()
      addsTaskNext = false
      return nil
    }
    guard form?.handle(event) == true, let form else { return nil }
    do {
      let request = try form.action(form)
      guard case .edit(let uuid, var edit) = request, let original = form.original else {
        return .request(request)
      }
      edit.expectedRevision = TaskRevision(of: original)
      return .request(.edit(uuid, edit))
    } catch {
      report(TransitError(error))
      return nil
    }
  }

  private mutating func handleSearch(_ event: InputEvent) -> Effect? {
    switch event {
    case .escape:
      isSearching = false
      editQuery { $0 = TextField() }
    case .enter, .down, .up:
      isSearching = false
      if let refusal = query.refusal { report(refusal) }
    default: editQuery { $0.handle(event) }
    }
    return nil
  }

  private mutating func editQuery(_ edit: (inout TextField) -> Void) {
    let keys = projectKeys
    edit(&query.field)
    query.read(in: data)
    if page == .older { cursor = 0 }
    if projectKeys == keys { show(columns.board) } else { refilter() }
  }

  /// An archived project shows only where it is asked for.
  private var projectKeys: Set<String> {
    guard chosenProjects.isEmpty else { return chosenProjects.intersection(data.projects.all.map(\.key)) }
    return query.condition.wantedProjects.union(data.projects.active.map(\.key))
  }

  private mutating func refilter() {
    show(
      Board(
        tasks: data.tasks, projects: data.projects, keys: projectKeys, isFiltered: !chosenProjects.isEmpty,
        now: data.now, zone: data.zone))
  }

  /// Shows those of its cards that the query finds.
  private mutating func show(_ board: Board) {
    columns.isFiltered = !query.text.isBlank || !chosenProjects.isEmpty
    columns.show(query.narrowing(board, sorting: sorting, in: data))
    if page == .older || olderRow != nil { sortOlderTasks() }
  }

  private mutating func fitColumns() { columns.fit(to: layout.columns) }

  mutating func sortOlderTasks() {
    olderTasks = TaskOrder.completed.sort(columns.older, projects: data.projects)
  }
}
