@import io.spsync.app.desktop.wizard.Stage
@param io.spsync.app.desktop.wizard.ReviewStep.View view
!{var draft = view.frame().draft(); boolean own = !view.presets().containsKey(view.schedule());}
@template.wizard.frame(frame = view.frame(),
    question = draft.isNew() ? "Ready to copy" : "Review your changes",
    lead = "This is exactly what will be saved and run.", body = @`
  <div class="pair">
    <div class="field">
      <label for="title">Name</label>
      <input id="title" name="title" type="text" value="${draft.title()}" maxlength="80" required>
    </div>
    <div class="field schedule">
      <label for="preset">Schedule</label>
      <select id="preset" name="preset">
        @for(var preset : view.presets().entrySet())
          <option value="${preset.getKey().isEmpty() ? " " : preset.getKey()}" selected="${preset.getKey().equals(view.schedule())}">${preset.getValue()}</option>
        @endfor
        <option value="own" selected="${own}">Another interval, or cron</option>
      </select>
      <input id="schedule" name="schedule" type="text" value="${own ? view.schedule() : ""}" aria-label="Interval or cron" placeholder="30m, or 0 7 * * 1-5">
      <small>Kept while this app is running.</small>
    </div>
  </div>
  @template.wizard.proposal(shown = view.shown())
  <footer>
    @if(draft.isNew())@template.wizard.go(to = Stage.DESTINATION)@else<a class="button quiet" href="runs?id=${draft.original().replication().id()}">Cancel</a>@endif
    <button>Save</button>
    <button class="primary" name="run" value="1">Save and run</button>
  </footer>
`)
