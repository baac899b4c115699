@import io.spsync.app.desktop.web.Problem
@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.desktop.wizard.Toggle
@import io.spsync.app.output.Formats
@param io.spsync.app.desktop.wizard.ListsStep.Section section
@param io.spsync.app.desktop.wizard.SiteCatalog.Entry entry
!{var plan = entry.plan(); String key = section.key(entry); String rule = section.rule(entry);}
!{boolean editable = section.site().namesLists(); var own = section.list(entry).settings(); var skips = entry.ownSkipped();}
<li>
  @if(rule.isEmpty())
    <input type="hidden" name="lists:${section.address()}" value="${entry.name()}">
    <input type="checkbox" name="list" value="${key}" checked="${section.isTicked(entry)}" aria-label="Copy ${entry.title()}">
  @else
    <input type="checkbox" disabled aria-label="Copy ${entry.title()}">
  @endif
  <details>
    <summary>
      <strong>${entry.title()}</strong>
      <code>${plan.list().table()}</code>
      @if(!rule.isEmpty())
        <small>Left out by the rule '${rule}'</small>
      @elseif(plan.failure() != null)
        <span class="pill bad">Cannot be read</span>
      @elseif(section.isUndecided(entry))
        <small>Held, unless the first run found it</small>
      @else
        <small>@if(section.site().isGroup())${Formats.count(entry.plans().size(), "site")}, @endif${Formats.count(entry.columns().size(), "column")}@if(!skips.isEmpty()), ${skips.size()} skipped@endif</small>
      @endif
    </summary>
    @if(plan.failure() != null)
      @template.wizard.problem(problem = Problem.of(plan.failure()))
    @else
      @template.parts.table(label = "Columns of " + entry.title() + " in " + section.title(), body = @`
        <thead><tr><th>Column</th><th>Mask</th><th>In SharePoint</th><th>Becomes</th></tr></thead>
        <tbody>
        @for(var row : section.columns(entry))@template.wizard.column(key = key, entry = entry, row = row, editable = editable && rule.isEmpty())@endfor
        @for(var skipped : skips)
          <tr class="muted">
            <td><label class="tick"><input type="checkbox" disabled>${skipped.source().title()}</label></td>
            <td></td>
            <td>${skipped.source().typeLabel()}</td>
            <td>Skipped: ${Wording.plain(skipped.reason())}</td>
          </tr>
        @endfor
        </tbody>
      `)
      @if(section.holdsColumns(entry))
        <small>New columns are held. One that no run has seen yet is ticked here, and will still wait for your yes.</small>
      @endif
      @if(editable)
        <small>A scrambled value becomes a code that cannot be read back. Equal values get equal codes, so counts and joins still work.</small>
      @else
        <small>Columns can be masked or left out only while lists that are added later are left out.</small>
      @endif
      <small>Every table also has the item's id, and when it was made and changed.
        @if(!entry.builtInSkipped().isEmpty())These built-in columns are skipped: ${entry.builtInSkipped()}.@endif</small>
      @if(editable && rule.isEmpty())
        <details class="own" open="${java.util.stream.Stream.of(Toggle.values()).anyMatch(option -> own.has(option.key()))}">
          <summary>More options for ${entry.title()}</summary>
          <div class="pair">
            @for(Toggle option : Toggle.values())
              <label><small>${option.label()}</small>
                <select name="${option.key()}:${key}">
                  <option value=" ">As for all lists</option>
                  <option value="on" selected="${option.state(own).equals("on")}">Yes</option>
                  <option value="off" selected="${option.state(own).equals("off")}">No</option>
                </select>
              </label>
            @endfor
          </div>
        </details>
      @endif
    @endif
  </details>
</li>
