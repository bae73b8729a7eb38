"""The list of my transcriptions, and the page on which one is typed."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter(prefix="/coach/transcriptions")


@router.get("")
def transcription_list(request: Request) -> HTMLResponse:
    return render(request, "transcriptions/list.html", coach_tab="/coach")


@router.get("/{transcription}")
def transcription_sheet(request: Request, transcription: str) -> HTMLResponse:
    return render(request, "transcriptions/sheet.html", transcription=transcription, coach_tab="/coach")
