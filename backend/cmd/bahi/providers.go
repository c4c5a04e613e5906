package main

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"bahi/backend/internal/alerts"
)

const providerTimeout = 20 * time.Second

// providers are the settings for what the server sends. The demo has none, so its invented people get nothing.
type providers struct {
	smtpURL, mailFrom    string
	smsProvider, smsFrom string
	smsShops             string
	sms                  alerts.SMSAccount
	alerts               alerts.Options
}

func (p *providers) addProviderFlags(f flags) {
	f.StringVar(&p.alerts.PublicURL, "public-url", "", "build customers' links and reset links on this `URL`")
	f.StringVar(&p.smtpURL, "smtp-url", "", "send email through the server at `URL`")
	f.StringVar(&p.mailFrom, "mail-from", "", "send email from this `ADDRESS`")
	f.StringVar(&p.smsProvider, "sms-provider", "", "send SMS by `NAME`: twilio or android")
	f.StringVar(&p.sms.BaseURL, "sms-url", "", "reach the SMS provider at this `URL`, and not its public one")
	f.StringVar(&p.sms.User, "sms-user", "", "Twilio's account SID, or the gateway's user `NAME`")
	f.StringVar(&p.sms.Password, "sms-password", "", "Twilio's auth token, or the gateway's `PASSWORD`")
	f.StringVar(&p.smsFrom, "sms-from", "", "the `SENDER`: Twilio's number, name or messaging service's SID, or a device's id at the gateway")
	f.StringVar(&p.smsShops, "sms-shops", "", "let the owners with these `EMAILS` send SMS, or all, and not just the first account")
	p.alerts.Quiet = alerts.QuietHours{From: 21, Until: 9}
	f.Var(&p.alerts.Quiet, "quiet-hours", "hold alerts back between these `HOURS` in India")
	f.IntVar(&p.alerts.DailyCap, "daily-alerts", 100, "send each shop's customers at most `N` alerts a day")
	f.IntVar(&p.alerts.RecipientCap, "daily-per-recipient", 10, "send one number or address at most `N` alerts a day")
	f.IntVar(&p.alerts.ServerCap, "daily-sms", 1000, "send at most `N` SMS a day, for all shops together")
	f.DurationVar(&p.alerts.Delay, "alert-delay", time.Minute, "leave this `TIME` to undo an entry before its alert goes")
}

// setUpProviders checks the settings and completes p.alerts. It talks to no provider.
func (p *providers) setUpProviders() (err error) {
	p.alerts.PublicURL = strings.TrimSuffix(p.alerts.PublicURL, "/")
	if public := webAddress(p.alerts.PublicURL); p.alerts.PublicURL != "" && (public == nil || public.Path != "") {
		return errors.New("write --public-url as https://HOST, with no path")
	}
	if min(p.alerts.DailyCap, p.alerts.RecipientCap, p.alerts.ServerCap) < 1 || p.alerts.Delay < 0 {
		return errors.New("--daily-alerts, --daily-per-recipient and --daily-sms must be at least 1, and --alert-delay cannot be negative")
	}
	p.alerts.SMSShops = strings.Fields(strings.ToLower(strings.ReplaceAll(p.smsShops, ",", " ")))
	for _, owner := range p.alerts.SMSShops {
		if owner != alerts.AllShops && !strings.Contains(owner, "@") {
			return errors.New("write --sms-shops as owners' emails with commas between, or as all")
		}
	}
	p.alerts.Senders = map[alerts.Channel]alerts.Sender{}
	if p.smtpURL != "" {
		if p.alerts.Senders[alerts.Email], err = alerts.NewSMTP(p.smtpURL, p.mailFrom, p.alerts.PublicURL, providerTimeout); err != nil {
			return err
		}
	}
	if p.smsProvider != "" || p.sms != (alerts.SMSAccount{}) {
		p.alerts.Senders[alerts.SMS], err = p.smsSender()
	}
	return err
}

var publicSMSURLs = map[string]string{"twilio": "https://api.twilio.com", "android": "https://api.sms-gate.app/3rdparty/v1"}

func (p *providers) smsSender() (alerts.Sender, error) {
	account := p.sms
	account.BaseURL, account.Timeout = strings.TrimSuffix(cmp.Or(account.BaseURL, publicSMSURLs[p.smsProvider]), "/"), providerTimeout
	switch {
	case publicSMSURLs[p.smsProvider] == "":
		return nil, errors.New("--sms-provider must be twilio or android")
	case webAddress(account.BaseURL) == nil:
		return nil, errors.New("write --sms-url as https://HOST/PATH")
	case account.User == "" || account.Password == "":
		return nil, errors.New("SMS needs --sms-user and --sms-password")
	case p.smsProvider == "android":
		return alerts.AndroidGateway{SMSAccount: account, Device: p.smsFrom}, nil
	case p.smsFrom == "":
		return nil, errors.New("SMS by Twilio needs --sms-from")
	}
	return alerts.Twilio{SMSAccount: account, From: p.smsFrom}, nil
}

// webAddress is nil unless a path can be put after the text.
func webAddress(text string) *url.URL {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || strings.ContainsAny(text, "?#@") {
		return nil
	}
	return address
}
