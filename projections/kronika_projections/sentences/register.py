from kronika.core.register import Closed, Opened, RegisterEvent
from kronika_projections.narration import sentence


def bookkeeping(event: RegisterEvent) -> str:
    return ""


sentence(Opened, detail=True)(bookkeeping)
sentence(Closed, detail=True)(bookkeeping)
