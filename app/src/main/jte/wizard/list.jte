@import io.spsync.app.desktop.screens.PageText
@import io.spsync.app.desktop.web.Problem
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.wizard.ListsStep.Section section
@param io.spsync.app.desktop.wizard.SiteCatalog.Entry entry
!{var plan = entry.plan(); String key = section.key(entry);}
<li>
  <input type="hidden" name="lists:${section.address()}" value="${entry.name()}">
  <input type="checkbox" name="list" value="${key}" checked="${section.isTicked(entry)}" aria-label="Copy ${entry.title()}">
  <details>
    <summary>
      <strong>${entry.title()}</strong>
      <code>${plan.list().table()}</code>
      @if(plan.failure() != null)
        <span class="pill bad">Cannot be read</span>
      @else
        <small>${Formats.count(plan.copied().size(), "column")}@if(!entry.ownSkipped().isEmpty()), ${entry.ownSkipped().size()} skipped@endif</small>
      @endif
    </summary>
    @if(plan.failure() != null)
      @template.wizard.problem(problem = Problem.of(plan.failure()))
    @else
      @template.parts.table(label = "Columns of " + entry.title() + " in " + section.title(), body = @`
        <thead><tr><th>Column</th><th>In SharePoint</th><th>Becomes</th></tr></thead>
        <tbody>
        @for(var copied : plan.copied())
          <tr>
            @template.wizard.column(key = key, name = copied.source().name(), title = copied.source().title(),
                copied = !section.excluded(entry).contains(copied.source().name()))
            <td class="muted">${copied.source().typeLabel()}</td>
            <td>
              @if(copied.table().equals(plan.list().table()))
                @for(var column : copied.columns())<div><code>${column.name()}</code> <span class="muted">${PageText.type(column.type())}</span></div>@endfor
              @else
                <code>${copied.table()}</code> <span class="muted">a row per value</span>
              @endif
            </td>
          </tr>
        @endfor
        @for(String name : section.excludedAndGone(entry))
          <tr>
            @template.wizard.column(key = key, name = name, title = name, copied = false)
            <td class="muted" colspan="2">No longer in SharePoint</td>
          </tr>
        @endfor
        @for(var skipped : entry.ownSkipped())
          <tr class="muted">
            <td><label class="tick"><input type="checkbox" disabled>${skipped.source().title()}</label></td>
            <td>${skipped.source().typeLabel()}</td>
            <td>Skipped: ${Wording.plain(skipped.reason())}</td>
          </tr>
        @endfor
        </tbody>
      `)
      <small>Every table also has the item's id, who made and changed it, and when.
        @if(!entry.builtInSkipped().isEmpty())These built-in columns are skipped: ${entry.builtInSkipped()}.@endif</small>
    @endif
  </details>
</li>
