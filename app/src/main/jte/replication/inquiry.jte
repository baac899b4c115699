@import io.spsync.app.desktop.web.Times
@param io.spsync.app.desktop.screens.BackgroundChecks.Answer<?> answer
@param String action
@param String of
@param String label
@param gg.jte.Content body
<div class="stack" id="${action}-answer" data-live>
  @if(answer.isPending())
    <div class="heading"><span class="pill busy">Asking SharePoint</span>@template.parts.action(page = action + of + "&stop=1", label = "Stop", id = action)</div>
  @else
    <div class="heading">
      @template.parts.action(page = action + of, label = label, id = action)
      @if(answer.at() != null)<small>As of ${Times.moment(answer.at().toEpochMilli())}</small>@endif
    </div>
    @template.parts.problem(problem = answer.problem())
    @if(answer.value() != null)${body}@endif
  @endif
</div>
