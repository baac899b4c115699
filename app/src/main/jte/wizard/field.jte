@import io.spsync.app.desktop.web.Wording
@import io.spsync.app.desktop.wizard.Field
@param Field.Filled input
!{Field field = input.field(); String name = input.name(); boolean secret = field.type() == Field.Type.SECRET;}
<div class="field">
  <label for="${name}">${field.label()}@if(!field.required()) <span class="muted">optional</span>@endif</label>
  @if(field.options().isEmpty())
    <div class="joined">
      <input id="${name}" name="${name}" type="${secret ? "password" : "text"}" value="${input.value()}"
             placeholder="${input.kept() ? "Kept. Type here only to change it." : field.example()}" spellcheck="false"
             required="${field.required() && !input.kept()}" aria-describedby="${name}-help"
             autocomplete="${secret ? "new-password" : "off"}">
      @if(secret)<button type="button" data-reveal="${name}" aria-pressed="false">Show</button>@endif
    </div>
  @else
    <select id="${name}" name="${name}" aria-describedby="${name}-help">
      <option value=" ">Default</option>
      @for(String option : input.options())<option value="${option}" selected="${option.equals(input.value())}">${Wording.label(option)}</option>@endfor
    </select>
  @endif
  <small id="${name}-help">${Wording.plain(field.help())}</small>
  @if(input.kept() && !field.required())
    <label class="tick"><input type="checkbox" name="forget" value="${name}">Forget it</label>
  @endif
</div>
