@param java.util.List<io.spsync.app.desktop.wizard.Field.Filled> inputs
@param String layout = "stack"
!{var rare = inputs.stream().filter(input -> input.field().rare()).toList();}
<div class="${layout}">@for(var input : inputs)@if(!input.field().rare())@template.wizard.field(input = input)@endif@endfor</div>
@if(!rare.isEmpty())
  <details open="${rare.stream().anyMatch(input -> input.kept() || !input.value().isEmpty())}">
    <summary>More settings: ${String.join(", ", rare.stream().map(input -> input.field().label()).toList())}</summary>
    <div class="pair">@for(var input : rare)@template.wizard.field(input = input)@endfor</div>
  </details>
@endif
