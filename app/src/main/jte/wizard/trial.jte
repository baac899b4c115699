@param io.spsync.app.desktop.wizard.DestinationStep.Trial trial
<div data-until-edited>
  @if(trial.problem() == null)
    <div class="note good"><p><strong>The connection works.</strong></p><p>The copy will go to ${trial.location()}. Nothing was written.</p></div>
  @else
    @template.parts.problem(problem = trial.problem())
  @endif
</div>
