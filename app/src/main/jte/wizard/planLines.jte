@import io.spsync.app.desktop.web.Wording
@param java.util.List<io.spsync.app.desktop.wizard.PlanLine> lines
<ul class="plan">
  @for(var line : lines)
    <li>
      @if(line.problem() != null)
        @template.wizard.problem(problem = line.problem(), subject = line.title())
      @else
        <span>${line.title()}@if(!line.sites().isEmpty()) <small>${line.sites()}</small>@endif</span>
        <span class="muted">${line.changes().isEmpty() ? "Copy what has changed." : Wording.plain(String.join(" ", line.changes()))}
          @for(String warning : line.warnings())<small>${Wording.plain(warning)}</small>@endfor
        </span>
      @endif
    </li>
  @endfor
</ul>
