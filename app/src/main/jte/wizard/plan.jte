@import io.spsync.app.desktop.wizard.PlanLine
@param io.spsync.app.desktop.wizard.ReviewStep.Planned planned
!{var plan = planned.plan();}
<div id="plan" data-load="${plan == null ? planned.draft().link("plan") : null}">
  @if(planned.movable())
    <div class="note stack" id="move">
      <p><strong>This is another destination than before.</strong> Save starts a new copy there, from SharePoint. Moving the copy also keeps its deleted rows, history and frozen columns, and any table that is no longer updated. Either way, the old copy stays where it is.</p>
      <label class="tick"><input type="checkbox" name="lossy" value="1">Move it even if some values must be rounded or left out</label>
      <div><button name="move" value="1">Move the copy, then save</button></div>
    </div>
  @endif
  @if(planned.handsOver())
    <div class="note stack">
      <p><strong>What is held, masked or left out stays so in the new destination,</strong> even if it is listed below. Save learns that from the old copy. Without it, the new copy takes what is held, and may take a column or list that was renamed.</p>
      <label class="tick"><input type="checkbox" id="unguarded" name="unguarded" value="1">Save without the old copy, if that fails</label>
    </div>
  @endif
  @if(plan == null)
    <p class="working">Working out what the next run will do</p>
  @elseif(plan.problem() != null)
    @template.wizard.problem(problem = plan.problem())
  @else
    <h2>The next run will</h2>
    !{var lines = PlanLine.of(plan.lists()); int first = Math.min(lines.size(), 25);}
    @template.wizard.planLines(lines = lines.subList(0, first))
    @if(first < lines.size())
      <details><summary>And ${lines.size() - first} more</summary>@template.wizard.planLines(lines = lines.subList(first, lines.size()))</details>
    @endif
    @for(var stale : plan.stale().entrySet())
      <div class="note warn">
        <p><strong>${stale.getValue()} is not ticked, so its table <code>${stale.getKey()}</code> is no longer updated.</strong></p>
        <input type="hidden" name="stale" value="${stale.getKey()}">
        <label class="tick"><input type="checkbox" name="drop" value="${stale.getKey()}" checked="${planned.drops(stale.getKey())}">Drop ${stale.getKey()} with all its rows, when I save</label>
      </div>
    @endfor
    @template.parts.warnings(warnings = plan.warnings())
  @endif
  @if(!planned.consent().isEmpty() && (plan == null || plan.hasErrors()))
    <label class="tick"><input type="checkbox" id="despite" name="despite" value="${planned.consent()}">Save all the same</label>
  @endif
</div>
